// Claims about the cycles of a deterministic rule.
#include <algorithm>

#include "theory/catalog.hpp"
#include "theory/each_cycle.hpp"
#include "theory/hypotheses.hpp"
#include "theory/masks.hpp"

namespace hopcube::theory {
namespace {

using CycleStates = std::span<const StateIndex>;

std::vector<StateIndex> indices_of(const Counterexample& replayed) {
  std::vector<StateIndex> states;
  for (const WitnessState& at : replayed.states) states.push_back(to_index(at.state));
  return states;
}

/// Tests `breaks(form, states, tied)` on the cycles of a `wanted` length. The witness is the
/// shortest cycle that breaks a form, and then the one with the smallest state.
template <class Breaks>
Outcome check_cycles(const Trial& trial, const std::function<bool(std::uint64_t)>& wanted,
                     Breaks breaks) {
  Outcome outcome{{.states = StateIndex{1} << trial.network.parts()}};
  const auto visit = [&](CycleStates states, bool tied) {
    outcome.checked.tied_cycles += tied ? 1 : 0;
    for (const Form form : both_forms) {
      if (!breaks(form, states, tied)) continue;
      std::optional<Witness>& kept = outcome.failures[form];
      if (kept &&
          std::pair(kept->path.size(), kept->path[0]) < std::pair(states.size(), states[0])) {
        continue;
      }
      kept = {
          fmt::format("a cycle of length {}, with {} tie on it", states.size(), tied ? "a" : "no"),
          {states.begin(), states.end()},
          true,
          [=](const Counterexample& seen) { return breaks(form, indices_of(seen), seen.tied); }};
    }
  };
  outcome.checked.cycles = each_cycle(trial, wanted, std::ref(visit));
  return outcome;
}

Outcome check_short_cycles(const Trial& trial) {
  return check_cycles(
      trial, [](std::uint64_t length) { return length > 2; },
      [](Form, CycleStates states, bool) { return states.size() > 2; });
}

/// Every cycle has the length; every tie-free one also turns by i^turns in two steps.
Outcome check_turning_cycles(const Trial& trial, std::size_t length, unsigned turns) {
  const auto breaks = [=, parts = trial.network.parts()](Form form, CycleStates states, bool tied) {
    if (form == corrected && tied) return false;
    if (states.size() != length) return true;
    for (std::size_t t = 0; form == corrected && t < length; ++t) {
      if (states[(t + 2) % length] != turned(states[t], parts, turns)) return true;
    }
    return false;
  };
  return check_cycles(
      trial, [](std::uint64_t) { return true; }, breaks);
}

}  // namespace

Claim hermitian_parallel() {
  const std::string text = "M Hermitian: every cycle has L <= 2";
  return {.id = "hermitian-parallel",
          .source = "Dynamics, Theorem 1.2",
          .scope = Scope::cycles,
          .mode = Mode::parallel,
          .anti = false,
          .hypotheses = {hermitian},
          .statements = {{{text}, {text}}},
          .check = check_short_cycles};
}

Claim anti_parallel() {
  const std::string text = "every cycle of -sign(h) has L <= 2";
  return {.id = "anti-parallel",
          .source = "Forms, Theorems 2.2 and 5.2",
          .scope = Scope::cycles,
          .mode = Mode::parallel,
          .anti = true,
          .hypotheses = {hermitian},
          .statements = {{{"M Hermitian, diagonal >= 0: " + text, nonnegative_diagonal},
                          {"M Hermitian, any diagonal: " + text}}},
          .check = check_short_cycles};
}

Claim skew_hermitian_cycle() {
  return {.id = "skew-hermitian-cycle",
          .source = "Dynamics, Theorem 2",
          .scope = Scope::cycles,
          .mode = Mode::parallel,
          .anti = false,
          .hypotheses = {bipolar, skew_hermitian, no_threshold},
          .statements = {{{"M skew-Hermitian, T = 0: every cycle has L = 4"},
                          {"a cycle with no tie on it has L = 4 and S(t+2) = -S(t)"}}},
          .check = [](const Trial& trial) { return check_turning_cycles(trial, 4, 2); }};
}

Claim braided_cycle() {
  return {.id = "braided-cycle",
          .source = "Dynamics, Theorem 3",
          .scope = Scope::cycles,
          .mode = Mode::parallel,
          .anti = false,
          .hypotheses = {braided, no_threshold},
          .statements = {{{"M = A ± iA^T, T = 0: every cycle has L = 8"},
                          {"a cycle with no tie on it has L = 8 and S(t+2) = ±iS(t)"}}},
          .check = [](const Trial& trial) {
            return check_turning_cycles(trial, 8, quarter_turns(trial.network, true).value_or(1));
          }};
}

Claim conjectured_lengths(const std::vector<Interval>& lengths) {
  const auto forbidden = [=](std::uint64_t length) {
    return std::none_of(lengths.begin(), lengths.end(), [=](const Interval& allowed) {
      return length - static_cast<std::uint64_t>(allowed.low) < allowed.size();
    });
  };
  const std::string has_length = " has L in " + format_lengths(lengths);
  return {
      .id = "lengths",
      .source = "your conjecture",
      .scope = Scope::cycles,
      .follows_user = true,
      .statements = {{{"every cycle" + has_length}, {"a cycle with no tie on it" + has_length}}},
      .check = [=](const Trial& trial) {
        return check_cycles(
            trial, [](std::uint64_t) { return true; },
            [=](Form form, CycleStates states, bool tied) {
              return !(form == corrected && tied) && forbidden(states.size());
            });
      }};
}

}  // namespace hopcube::theory
