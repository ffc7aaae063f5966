#include "cli/command.hpp"

#include <algorithm>
#include <charconv>

#include "hopcube/model/refusal.hpp"

#include "cli/progress_line.hpp"

namespace hopcube::cli {

bool Option::is_named(std::string_view name) const {
  if (names.size() <= name.size()) return name == names;
  const std::size_t comma = names.find(',');
  return name == names.substr(0, comma) || name == names.substr(comma + 1);
}

Command::Command(FrontEnd& front_end, std::string_view name, std::string_view summary,
                 std::string_view example)
    : warn([&front_end](const std::string& message) { front_end.warn(message); }),
      front_end_(front_end),
      usage_{name, summary, example} {
  usage_.options.reserve(40);
}

void Command::give(const Option& option, const std::string& value) {
  given_.push_back(&option);
  option.read(value);
}

bool Command::given(std::string_view name) const {
  return std::ranges::any_of(given_, [&](const Option* option) { return option->is_named(name); });
}

void Command::argument(std::string_view name, std::string_view help, std::string& target,
                       bool required) {
  option(name, "", help, [&target](const std::string& value) { target = value; });
  usage_.options.back().kind = required ? Option::Kind::required : Option::Kind::value;
}

void Command::arguments(std::string_view name, std::string_view help,
                        std::vector<std::string>& target) {
  option(name, "", help, [&target](const std::string& value) { target.push_back(value); });
  usage_.options.back().kind = Option::Kind::several;
}

void Command::flag(std::string_view name, std::string_view help, bool& target) {
  option(name, "", help, [&target](const std::string&) { target = true; });
  usage_.options.back().kind = Option::Kind::flag;
}

void Command::option(std::string_view name, std::string_view value_name, std::string_view help,
                     Option::Read read) {
  Option& added = usage_.options.emplace_back(Option{name, std::move(read)});
  if (!front_end_.shows_help()) return;
  added.value_name = value_name;
  added.help = help;
}

void Command::describe_choice(std::span<const std::string_view> choices, std::string_view usual) {
  if (!front_end_.shows_help()) return;
  usage_.options.back().value_name = join_names(choices, "|");
  usage_.options.back().help += fmt::format(" (default: {})", usual);
}

void Command::text(std::string_view name, std::string_view value_name, std::string_view help,
                   std::string& target) {
  option(name, value_name, help, [name, &target](const std::string& value) {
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

std::uint64_t Command::parse_number(std::string_view name, const std::string& value,
                                    std::uint64_t low, std::uint64_t high) {
  std::uint64_t number = 0;
  const char* const end = value.data() + value.size();
  const auto [stop, error] = std::from_chars(value.data(), end, number);
  if (error != std::errc{} || stop != end || number < low || number > high) {
    throw Refusal("{} must be a whole number from {} to {}, not '{}'", name, low, high, value);
  }
  return number;
}

double Command::parse_seconds(std::string_view name, const std::string& value) {
  double seconds = 0;
  const char* const end = value.data() + value.size();
  if (std::from_chars(value.data(), end, seconds).ptr != end || !(seconds > 0)) {
    throw Refusal("{} must be a positive number of seconds, not '{}'", name, value);
  }
  return seconds;
}

}  // namespace hopcube::cli
