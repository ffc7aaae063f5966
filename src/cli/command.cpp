#include "cli/command.hpp"

#include <algorithm>
#include <charconv>

#include "hopcube/model/refusal.hpp"

#include "cli/progress_line.hpp"

namespace hopcube::cli {

bool Option::is_named(std::string_view name) const {
  const std::string_view all = names;
  const std::size_t comma = all.find(',');
  return name == all.substr(0, comma) || name == all.substr(comma + 1);
}

Command::Command(FrontEnd& front_end, std::string name, std::string summary, std::string example)
    : warn([&front_end](const std::string& message) { front_end.warn(message); }),
      front_end_(front_end),
      usage_{std::move(name), std::move(summary), std::move(example)} {
  usage_.options.reserve(40);
}

void Command::give(const Option& option, const std::string& value) {
  given_.push_back(&option);
  option.read(value);
}

bool Command::given(std::string_view name) const {
  return std::ranges::any_of(given_, [&](const Option* option) { return option->is_named(name); });
}

void Command::argument(std::string name, std::string help, std::string& target, bool required) {
  option(std::move(name), "", std::move(help),
         [&target](const std::string& value) { target = value; });
  usage_.options.back().kind = required ? Option::Kind::required : Option::Kind::value;
}

void Command::arguments(std::string name, std::string help, std::vector<std::string>& target) {
  option(std::move(name), "", std::move(help),
         [&target](const std::string& value) { target.push_back(value); });
  usage_.options.back().kind = Option::Kind::several;
}

void Command::flag(std::string name, std::string help, bool& target) {
  option(std::move(name), "", std::move(help), [&target](const std::string&) { target = true; });
  usage_.options.back().kind = Option::Kind::flag;
}

void Command::option(std::string name, std::string value_name, std::string help,
                     Option::Read read) {
  usage_.options.push_back(
      {std::move(name), std::move(value_name), std::move(help), std::move(read)});
}

void Command::text(const std::string& name, std::string value_name, std::string help,
                   std::string& target) {
  option(name, std::move(value_name), std::move(help), [name, &target](const std::string& value) {
    // An unset shell variable must not pass for an option left out.
    if (value.empty()) throw Refusal("{} is empty", name);
    target = value;
  });
}

void Command::write_result(const std::string& path, const Write& write) const {
  if (path == "-" && front_end_.keeps_results()) return;
  ProgressLine::clear();
  Output output(path);
  write(output);
  output.commit();
  ProgressLine::clear();
}

std::uint64_t Command::parse_number(const std::string& name, const std::string& value,
                                    std::uint64_t low, std::uint64_t high) {
  std::uint64_t number = 0;
  const char* const end = value.data() + value.size();
  const auto [stop, error] = std::from_chars(value.data(), end, number);
  if (error != std::errc{} || stop != end || number < low || number > high) {
    throw Refusal("{} must be a whole number from {} to {}, not '{}'", name, low, high, value);
  }
  return number;
}

double Command::parse_seconds(const std::string& name, const std::string& value) {
  double seconds = 0;
  const char* const end = value.data() + value.size();
  if (std::from_chars(value.data(), end, seconds).ptr != end || !(seconds > 0)) {
    throw Refusal("{} must be a positive number of seconds, not '{}'", name, value);
  }
  return seconds;
}

}  // namespace hopcube::cli
