#include <algorithm>
#include <bit>
#include <set>
#include <stdexcept>

#include <fmt/core.h>

#include "hopcube/reference/dynamics.hpp"

#include "theory/plan.hpp"

namespace hopcube::theory {
namespace {

WitnessState evaluate(const Network& network, StateIndex index) {
  const State state = to_state(index, network.parts());
  WitnessState at{
      state, reference::field(network, state), {}, reference::energy(network, state), {}};
  const std::size_t width = parts_per_neuron(network.alphabet());
  for (std::size_t part = 0; part < state.size(); ++part) {
    const Gaussian& h = at.field[part / width];
    if ((part % width == 0 ? h.re : h.im).is_zero()) at.ties.push_back(part);
  }
  return at;
}

/// Whether the reference gets from each state to the next. Notes the ties and moves on the way.
bool follow_path(Counterexample& found) {
  const Network& network = found.shown();
  const std::size_t count = found.states.size();
  for (std::size_t k = 0; k + (found.cycle ? 0 : 1) < count; ++k) {
    WitnessState& from = found.states[k];
    const State& to = found.states[(k + 1) % count].state;
    if (found.rule.mode == Mode::async) {
      if (from.state == to) return false;
      from.neuron = std::countr_zero(to_index(from.state) ^ to_index(to)) /
                    parts_per_neuron(network.alphabet());
    }
    const reference::Step step =
        from.neuron ? reference::update(network, found.rule, from.state, {*from.neuron})
                    : reference::step(network, found.rule, from.state);
    if (step.next != to) return false;
    found.tied |= step.tied;
  }
  return true;
}

}  // namespace

Counterexample recheck(const Subject& subject, const Rule& rule, const Witness& witness) {
  Counterexample found{witness.what, subject.network, subject.patterns, witness.derived, rule,
                       {},           witness.cycle};
  for (const StateIndex state : witness.path)
    found.states.push_back(evaluate(found.shown(), state));
  const bool repeats = witness.cycle && std::set(witness.path.begin(), witness.path.end()).size() <
                                            witness.path.size();
  if (repeats || !follow_path(found) || !witness.confirm(found)) {
    throw std::logic_error(fmt::format(
        "a fault in hopcube: the plain reference does not confirm that {}", witness.what));
  }
  return found;
}

}  // namespace hopcube::theory
