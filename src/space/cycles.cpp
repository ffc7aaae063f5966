#include "hopcube/space/cycles.hpp"

#include <algorithm>

namespace hopcube {

Cycles::Cycles(const Network& network, const Rule& rule)
    : stepper_(network, rule), fields_(network), denominator_(network.denominator()) {}

std::vector<StateIndex> Cycles::states(const Attractor& attractor) const {
  std::vector<StateIndex> states(attractor.length, attractor.first_state);
  for (std::size_t k = 1; k < states.size(); ++k) states[k] = stepper_.step(states[k - 1]);
  return states;
}

Cycle Cycles::of(const Attractor& attractor) const {
  Cycle cycle{.states = states(attractor), .energy = energy(attractor.first_state)};
  cycle.tied =
      std::ranges::any_of(cycle.states, [&](StateIndex state) { return meets_tie(state); });
  for (const StateIndex state : std::span(cycle.states).subspan(1)) {
    cycle.energy.numerator = std::min(cycle.energy.numerator, fields_.energy(state));
  }
  return cycle;
}

bool Cycles::meets_tie(StateIndex state) const {
  for (const StateIndex block : stepper_.blocks()) {
    if (fields_.ties(state, block) != 0) return true;
    stepper_.update(block, {&state, 1});
  }
  return false;
}

}  // namespace hopcube
