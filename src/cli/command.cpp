#include "cli/command.hpp"

#include <charconv>
#include <new>

#include <CLI/CLI.hpp>

#include "hopcube/io/files.hpp"
#include "hopcube/model/refusal.hpp"

#include "cli/progress_line.hpp"
#include "cli/ranks.hpp"

namespace hopcube::cli {

Command::Command(CLI::App& program, const std::string& name, const std::string& summary,
                 const std::string& example)
    : app_(*program.add_subcommand(name, summary)) {
  app_.footer("Example:\n  " + example);
}

bool Command::chosen() const { return app_.parsed(); }

bool Command::given(const std::string& name) const { return app_.count(name) > 0; }

void Command::argument(const std::string& name, const std::string& help, std::string& target,
                       bool required) {
  app_.add_option(name, target, help)->required(required)->type_name("");
}

void Command::arguments(const std::string& name, const std::string& help,
                        std::vector<std::string>& target) {
  app_.add_option(name, target, help)->required()->type_name("");
}

void Command::flag(const std::string& name, const std::string& help, bool& target) {
  app_.add_flag(name, target, help);
}

void Command::option(const std::string& name, const std::string& value_name,
                     const std::string& help, const std::function<void(const std::string&)>& read) {
  app_.add_option_function<std::string>(name, read, help)->type_name(value_name);
}

void Command::text(const std::string& name, const std::string& value_name, const std::string& help,
                   std::string& target) {
  option(name, value_name, help, [name, &target](const std::string& value) {
    // An unset shell variable must not pass for an option left out.
    if (value.empty()) throw Refusal("{} is empty", name);
    target = value;
  });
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

namespace {

Exit report_failure(std::string_view cause) {
  ProgressLine::clear();
  std::fputs(fmt::format("hopcube: {}\n", cause).c_str(), stderr);
  return Exit::refused;
}

}  // namespace

Exit run_program(int argc, char** argv, const std::vector<MakeCommand>& makers) {
  CLI::App program("Exact, exhaustive analysis of complex-valued Hopfield networks.", "hopcube");
  const InputGuard guard;
  try {
    program.set_version_flag("--version", "hopcube " HOPCUBE_VERSION);
    program.footer("'hopcube SUBCOMMAND --help' lists the options, with an example.");
    program.require_subcommand(0, 1);
    std::vector<std::unique_ptr<Command>> commands;
    commands.reserve(makers.size());
    for (const MakeCommand make : makers) commands.push_back(make(program));
    program.parse(argc, argv);
    for (const auto& command : commands) {
      if (!command->chosen()) continue;
      join_ranks();
      return is_first_rank() || command->uses_ranks() ? command->run() : Exit::done;
    }
    return report_failure("name a subcommand\n\n" + program.help());
  } catch (const CLI::Success& request) {
    program.exit(request);
    return Exit::done;
  } catch (const CLI::ParseError& error) {
    return report_failure(fmt::format("{}; --help lists the options", error.what()));
  } catch (const std::bad_alloc&) {
    return report_failure("out of memory; a lower --memory makes a job plan for less");
  } catch (const std::exception& error) {
    return report_failure(error.what());
  }
}

}  // namespace hopcube::cli
