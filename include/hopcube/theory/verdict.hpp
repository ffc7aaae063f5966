// What a verification found. docs/theorems.md states the claims.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hopcube/io/output.hpp"
#include "hopcube/model/network.hpp"
#include "hopcube/model/rule.hpp"

namespace hopcube {

enum class Verdict { holds, fails, not_applicable };

constexpr std::array<std::string_view, 3> names_of(Verdict) {
  return {"holds", "fails", "not_applicable"};
}

/// One state of a counterexample, as the plain reference evaluates it.
struct WitnessState {
  State state;
  /// Numerators over the denominator of `Counterexample::shown()`.
  std::vector<Gaussian> field;
  /// The parts whose field is zero.
  std::vector<std::size_t> ties;
  /// E_S.
  Rational energy;
  /// The one neuron whose update leads to the next state, where neurons move singly.
  std::optional<std::size_t> neuron;
};

/// A failure that the plain reference has repeated.
struct Counterexample {
  std::string what;
  Network network;
  /// For a claim about patterns; `network` is then their Hebbian network.
  std::vector<State> patterns;
  /// A network that the claim builds from the given one, and that the states belong to.
  std::optional<Network> derived;
  Rule rule;
  /// Each leads to the next.
  std::vector<WitnessState> states;
  /// Whether the last leads back to the first.
  bool cycle = false;
  /// Whether an update on the way meets a tie.
  bool tied = false;
  /// Once it is saved: the files, and the command that finds the failure in them.
  std::vector<std::string> files{};
  std::string replay{};

  const Network& shown() const { return derived ? *derived : network; }
};

/// The outcome for one form of a claim.
struct Finding {
  /// Empty for a claim that the papers do not make.
  std::string statement;
  /// The networks that meet the hypotheses, and those of them that break the statement.
  std::uint64_t applicable = 0;
  std::uint64_t failures = 0;
  /// Where no network does: the hypothesis that is not met, and the entry that breaks it.
  std::string reason{};
  std::optional<Counterexample> counterexample{};

  Verdict verdict() const {
    if (applicable == 0) return Verdict::not_applicable;
    return failures == 0 ? Verdict::holds : Verdict::fails;
  }
};

/// How much a check went through.
struct Coverage {
  std::uint64_t states = 0;
  std::uint64_t cycles = 0;
  /// Counted by the claims that a tie can break.
  std::uint64_t tied_cycles = 0;

  friend bool operator==(const Coverage&, const Coverage&) = default;
};

struct ClaimResult {
  std::string id;
  /// Where the claim is printed.
  std::string source;
  /// The schedule and rule under which it was checked; empty for one that needs neither.
  std::string rule;
  Finding published;
  Finding corrected;
  Coverage checked{};
  /// A conjecture of the user is "published" as given, and "corrected" by leaving out ties.
  bool is_conjecture = false;
};

struct Verification {
  /// What was checked, in words.
  std::string subject;
  /// Whether the networks came from a family, and how many there were.
  bool searched = false;
  std::uint64_t networks = 1;
  std::vector<ClaimResult> claims{};
  /// Ids of the claims that apply but were left out for their cost.
  std::vector<std::string> skipped{};
  std::vector<std::string> notes{};

  /// Whether any form of any claim fails.
  bool refuted() const;
};

void write_text(Output& output, const Verification& verification);
void write_json(Output& output, const Verification& verification);

}  // namespace hopcube
