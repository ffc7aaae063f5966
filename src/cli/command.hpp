// How a subcommand declares its options. Only command.cpp sees CLI11: its header is slow to
// compile, and it reads 010 as eight and wraps -1 into an unsigned option.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "hopcube/model/names.hpp"

namespace CLI {
class App;
}

namespace hopcube::cli {

/// The exit status.
enum class Exit { done = 0, counterexample = 1, refused = 2, unproved = 3 };

/// One subcommand. A subclass declares its options in its constructor, bound to its own members.
class Command {
 public:
  Command(CLI::App& program, const std::string& name, const std::string& summary,
          const std::string& example);
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;
  virtual ~Command() = default;

  virtual Exit run() = 0;

  /// Whether, under `mpirun`, every rank has a part in `run`. Otherwise the first runs it alone.
  virtual bool uses_ranks() const { return false; }

  bool chosen() const;
  /// Whether the user gave the option, such as "--top".
  bool given(const std::string& name) const;

  void argument(const std::string& name, const std::string& help, std::string& target,
                bool required = true);
  void arguments(const std::string& name, const std::string& help,
                 std::vector<std::string>& target);
  void flag(const std::string& name, const std::string& help, bool& target);
  /// `read` takes the value, and throws a `Refusal` for a bad one.
  void option(const std::string& name, const std::string& value_name, const std::string& help,
              const std::function<void(const std::string&)>& read);
  void text(const std::string& name, const std::string& value_name, const std::string& help,
            std::string& target);

  /// A whole number in decimal, from `low` to `high`. The target may be an optional.
  template <class Target>
  void number(const std::string& name, const std::string& value_name, const std::string& help,
              Target& target, std::uint64_t low = 0,
              std::uint64_t high = std::numeric_limits<std::uint64_t>::max()) {
    option(name, value_name, help, [=, &target](const std::string& value) {
      target = parse_number(name, value, low, high);
    });
  }

  /// A positive number of seconds. The target may be an optional.
  template <class Target>
  void seconds(const std::string& name, const std::string& help, Target& target) {
    option(name, "SECONDS", help,
           [=, &target](const std::string& value) { target = parse_seconds(name, value); });
  }

  /// One of an enumeration's names. The target's value is shown as the default.
  template <class Enum>
  void choice(const std::string& name, const std::string& help, Enum& target) {
    option(name, join_names(names_of(target), "|"),
           help + " (default: " + std::string(to_name(target)) + ")",
           [=, &target](const std::string& value) { target = from_name<Enum>(value, name); });
  }

 private:
  static std::uint64_t parse_number(const std::string& name, const std::string& value,
                                    std::uint64_t low, std::uint64_t high);

  static double parse_seconds(const std::string& name, const std::string& value);

  CLI::App& app_;
};

using MakeCommand = std::unique_ptr<Command> (*)(CLI::App& program);

/// Parses the command line and runs the chosen command. Prints any failure to standard error.
Exit run_program(int argc, char** argv, const std::vector<MakeCommand>& makers);

}  // namespace hopcube::cli
