// How a subcommand declares its options, as data that either front end fills in. Numbers are read
// here and not by CLI11, which reads 010 as eight and wraps -1 into an unsigned option.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "hopcube/io/output.hpp"
#include "hopcube/model/names.hpp"

#include "cli/front_end.hpp"

namespace hopcube::cli {

/// The exit status.
enum class Exit { done = 0, counterexample = 1, refused = 2, unproved = 3 };

struct Option {
  enum class Kind { value, flag, required, several };
  /// Takes the value, and throws a `Refusal` for a bad one.
  using Read = std::function<void(const std::string&)>;

  /// "--top", "-o,--out", or "WEIGHTS" for a positional argument.
  std::string_view names;
  Read read;
  Kind kind = Kind::value;
  /// Empty unless the front end shows help.
  std::string value_name{};
  std::string help{};

  bool is_named(std::string_view name) const;
};

struct Usage {
  std::string_view name;
  std::string_view summary;
  std::string_view example;
  std::vector<Option> options{};
};

/// One subcommand. A subclass declares its options in its constructor, bound to its own members.
/// Its name, summary and example, and the names of its options, are kept as views: give literals.
class Command {
 public:
  using Write = std::function<void(Output&)>;

  Command(FrontEnd& front_end, std::string_view name, std::string_view summary,
          std::string_view example);
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;
  virtual ~Command() = default;

  virtual Exit run() = 0;

  /// Whether, under `mpirun`, every rank has a part in `run`. Otherwise the first runs it alone.
  virtual bool uses_ranks() const { return false; }

  FrontEnd& front_end() const { return front_end_; }
  const Usage& usage() const { return usage_; }

  /// Sets one of `usage().options`. A flag ignores the value.
  void give(const Option& option, const std::string& value);
  /// Whether the user gave the option, such as "--top".
  bool given(std::string_view name) const;

  void argument(std::string_view name, std::string_view help, std::string& target,
                bool required = true);
  void arguments(std::string_view name, std::string_view help, std::vector<std::string>& target);
  void flag(std::string_view name, std::string_view help, bool& target);
  void option(std::string_view name, std::string_view value_name, std::string_view help,
              Option::Read read);
  void text(std::string_view name, std::string_view value_name, std::string_view help,
            std::string& target);

  /// A whole number in decimal, from `low` to `high`. The target may be an optional.
  template <class Target>
  void number(std::string_view name, std::string_view value_name, std::string_view help,
              Target& target, std::uint64_t low = 0,
              std::uint64_t high = std::numeric_limits<std::uint64_t>::max()) {
    option(name, value_name, help, [=, &target](const std::string& value) {
      target = parse_number(name, value, low, high);
    });
  }

  /// A positive number of seconds. The target may be an optional.
  template <class Target>
  void seconds(std::string_view name, std::string_view help, Target& target) {
    option(name, "SECONDS", help,
           [=, &target](const std::string& value) { target = parse_seconds(name, value); });
  }

  /// One of an enumeration's names. The target's value is shown as the default.
  template <class Enum>
  void choice(std::string_view name, std::string_view help, Enum& target) {
    option(name, "", help,
           [=, &target](const std::string& value) { target = from_name<Enum>(value, name); });
    describe_choice(names_of(target), to_name(target));
  }

  /// Passes on a note to the user.
  const std::function<void(const std::string&)> warn;

  /// Has `write` fill a file, or standard output if `path` is "-" and the front end prints results.
  void write_result(const std::string& path, const Write& write) const;

  /// Hands a result, and what it takes to write it later, to a front end that keeps results.
  template <class... Parts>
  void hand_over(Parts&&... parts) const {
    if (front_end_.keeps_results()) (front_end_.keep(std::forward<Parts>(parts)), ...);
  }

 private:
  void describe_choice(std::span<const std::string_view> choices, std::string_view usual);

  static std::uint64_t parse_number(std::string_view name, const std::string& value,
                                    std::uint64_t low, std::uint64_t high);

  static double parse_seconds(std::string_view name, const std::string& value);

  FrontEnd& front_end_;
  Usage usage_;
  std::vector<const Option*> given_;
};

using MakeCommand = std::unique_ptr<Command> (*)(FrontEnd& front_end);

}  // namespace hopcube::cli
