// Claims that a function of the state moves one way. The energies are compared
// before and after a step; their change never comes from a formula that assumes a structure.
#include "theory/catalog.hpp"
#include "theory/hypotheses.hpp"
#include "theory/scan.hpp"

namespace hopcube::theory {
namespace {

/// The parts of the neurons with no weight on themselves.
StateIndex parts_without_diagonal(const Network& network) {
  StateIndex parts = 0;
  for (std::size_t i = 0; i < network.neurons(); ++i) {
    if (network.weight(i, i).is_zero()) parts |= parts_of_neuron(network.alphabet(), i);
  }
  return parts;
}

Outcome check_serial_energy(const Trial& trial) {
  const auto test = [rule = trial.rule, alphabet = trial.network.alphabet(),
                     neurons = trial.network.neurons(),
                     may_be_flat = parts_without_diagonal(trial.network)](
                        const auto& evaluator, StateIndex state, Breaches& breaches) {
    const Signs signs = evaluator.field(state).signs;
    const StateIndex changes = state ^ signs.update(state, rule);
    const auto before = evaluator.energy(state);
    for (std::size_t neuron = 0; neuron < neurons; ++neuron) {
      const StateIndex move = changes & parts_of_neuron(alphabet, neuron);
      if (move == 0) continue;
      const auto after = evaluator.energy(state ^ move);
      if (rule.anti ? after > before : after < before) continue;
      breaches.add(published, {state, state ^ move});
      if (after != before || (move & ~(signs.tied & may_be_flat)) != 0) {
        breaches.add(corrected, {state, state ^ move});
      }
    }
  };
  return scan_states(trial, Needs::energy,
                     {"a neuron changes and E_S does not drop",
                      "a neuron changes and E_S moves the wrong way, or stays without cause"},
                     test);
}

Outcome check_parallel_energy(const Trial& trial) {
  const auto test = [rule = trial.rule](const auto& evaluator, StateIndex s0, Breaches& breaches) {
    const auto h0 = evaluator.field(s0);
    const StateIndex s1 = h0.signs.update(s0, rule);
    const auto h1 = evaluator.field(s1);
    const Signs signs = h1.signs;
    const StateIndex s2 = signs.update(s1, rule);
    // E_P(x, s) = Re(s* T) - Re(x* h(s)), since M s = h(s) + T.
    const auto before = h0.threshold_term - h0.dot(s1);
    const auto after = h1.threshold_term - h1.dot(s2);
    if (after < before) return;
    if (s2 != s1) breaches.add(published, {s0, s1, s2});
    if (after != before || ((s2 ^ s0) & ~signs.tied) != 0) breaches.add(corrected, {s0, s1, s2});
  };
  return scan_states(trial, Needs::fields,
                     {"the last step changes the state and E_P does not drop",
                      "in the last step E_P rises, or stays without cause"},
                     test);
}

Outcome check_field_norm(const Trial& trial) {
  const auto test = [rule = trial.rule, turns = quarter_turns(trial.network).value_or(0)](
                        const auto& evaluator, StateIndex s0, Breaches& breaches) {
    const auto h0 = evaluator.field(s0);
    const StateIndex s1 = h0.signs.update(s0, rule);
    const auto h1 = evaluator.field(s1);
    // Whatever M is, |h1|_1 - Re(x* h1) is twice |h1|_1 over the parts where x lacks the signs of
    // h1, which are those of S(t+2). So with x = w s0, |h1|_1 cancels from the claimed change.
    if (h0.norm != h1.dot(turned(s0, h0.parts, turns))) breaches.add(corrected, {s0, s1});
  };
  return scan_states(trial, Needs::fields, {"", "|MS|_1 changes by another amount"}, test);
}

}  // namespace

Claim serial_energy() {
  return {
      .id = "serial-energy",
      .source = "Dynamics, equation 5",
      .scope = Scope::states,
      .mode = Mode::async,
      .anti = false,
      .hypotheses = {hermitian},
      .statements = {{{"M Hermitian, diagonal >= 0: E_S drops whenever a neuron changes",
                       nonnegative_diagonal},
                      {"E_S drops, or stays where only tied parts change at a zero diagonal entry",
                       nonnegative_diagonal}}},
      .check = check_serial_energy};
}

Claim anti_serial_energy() {
  return {.id = "anti-serial-energy",
          .source = "implied by Forms, Theorems 2.1 and 5.1",
          .scope = Scope::states,
          .mode = Mode::async,
          .anti = true,
          .hypotheses = {hermitian},
          .statements = {{{},
                          {"M Hermitian, diagonal <= 0: under -sign(h) E_S rises, or stays where "
                           "only tied parts change at a zero diagonal entry",
                           nonpositive_diagonal}}},
          .check = check_serial_energy};
}

Claim parallel_energy() {
  return {.id = "parallel-energy",
          .source = "Dynamics, equation 6",
          .scope = Scope::states,
          .mode = Mode::parallel,
          .anti = false,
          .hypotheses = {hermitian},
          .statements = {{{"M Hermitian: E_P drops whenever the state changes"},
                          {"E_P drops, or stays where S(t+1) and S(t-1) differ only at ties"}}},
          .check = check_parallel_energy};
}

Claim field_norm() {
  return {.id = "field-norm",
          .source = "behind Dynamics, Theorems 1.2, 2 and 3",
          .scope = Scope::states,
          .mode = Mode::parallel,
          .anti = false,
          .hypotheses = {bipolar, turned_hermitian, no_threshold},
          .statements = {{{},
                          {"M* = M/w for w = ±1 or ±i, T = 0: |MS|_1 grows by twice |MS(t+1)|_1 "
                           "over the parts where S(t+2) is not wS(t)"}}},
          .check = check_field_norm};
}

}  // namespace hopcube::theory
