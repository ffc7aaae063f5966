#include "cli/terminal.hpp"

#include <csignal>
#include <new>

#include <CLI/CLI.hpp>
#include <unistd.h>

#include "hopcube/io/files.hpp"
#include "hopcube/io/write.hpp"

#include "cli/progress_line.hpp"
#include "cli/ranks.hpp"

namespace hopcube::cli {
namespace {

std::atomic<bool> interrupted = false;

void print_message(std::string_view message) {
  ProgressLine::clear();
  std::fputs(fmt::format("hopcube: {}\n", message).c_str(), stderr);
}

class Terminal : public FrontEnd {
 public:
  void warn(const std::string& message) override { print_message(message); }

  void report_progress(std::string_view phase, double done) override {
    if (is_watched_) line_(phase, done);
  }

  const std::atomic<bool>* catch_interrupt() override {
    std::signal(SIGINT, [](int) { interrupted = true; });
    return &interrupted;
  }

 private:
  bool is_watched_ = isatty(STDERR_FILENO) != 0;
  ProgressLine line_;
};

void add_option(CLI::App& app, Command& command, const Option& option) {
  const auto give = [&command, &option](const CLI::results_t& values) {
    for (const std::string& value : values) command.give(option, value);
    return true;
  };
  if (option.kind == Option::Kind::flag) {
    app.add_flag_callback(
        std::string(option.names), [give] { give({""}); }, option.help);
    return;
  }
  CLI::Option* const added = app.add_option(std::string(option.names), give, option.help, false);
  added->type_name(option.value_name)->required(option.kind != Option::Kind::value);
  if (option.kind == Option::Kind::several) added->expected(1, -1)->allow_extra_args();
}

void add_subcommand(CLI::App& program, Command& command) {
  const Usage& usage = command.usage();
  CLI::App& app = *program.add_subcommand(std::string(usage.name), std::string(usage.summary));
  app.footer("Example:\n  " + std::string(usage.example));
  for (const Option& option : usage.options) add_option(app, command, option);
}

Exit report_failure(std::string_view cause) {
  print_message(cause);
  return Exit::refused;
}

}  // namespace

Exit run_program(int argc, char** argv, const std::vector<MakeCommand>& makers) {
  CLI::App program("Exact, exhaustive analysis of complex-valued Hopfield networks.", "hopcube");
  const InputGuard guard;
  Terminal terminal;
  try {
    program.set_version_flag("--version", "hopcube " HOPCUBE_VERSION);
    program.footer("'hopcube SUBCOMMAND --help' lists the options, with an example.");
    program.require_subcommand(0, 1);
    program.allow_extras();
    std::vector<std::unique_ptr<Command>> commands;
    commands.reserve(makers.size());
    for (const MakeCommand make : makers)
      add_subcommand(program, *commands.emplace_back(make(terminal)));
    program.parse(argc, argv);
    for (const auto& command : commands) {
      const std::string name(command->usage().name);
      if (!program.got_subcommand(name)) continue;
      if (const auto extras = program.remaining(true); !extras.empty()) {
        return report_failure(
            fmt::format("{0} does not take '{1}'; 'hopcube {0} --help' lists its options", name,
                        printable(extras.front())));
      }
      join_ranks();
      return is_first_rank() || command->uses_ranks() ? command->run() : Exit::done;
    }
    const auto words = program.remaining();
    return report_failure(
        fmt::format("{}\n\n{}",
                    words.empty() ? "name a subcommand"
                                  : "'" + printable(words.front()) + "' is not a subcommand",
                    program.help()));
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
