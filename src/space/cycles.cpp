#include "hopcube/space/cycles.hpp"

#include <utility>

namespace hopcube {

Cycles::Cycles(const Network& network, const Rule& rule)
    : stepper_(network, rule), fields_(network), denominator_(network.denominator()) {}

Cycle Cycles::of(const Attractor& attractor) const {
  Cycle cycle{.states = {}, .energy = energy(attractor.first_state)};
  cycle.states.reserve(attractor.length);
  for (StateIndex state = attractor.first_state; cycle.states.size() < attractor.length;) {
    if (!cycle.states.empty()) {
      cycle.energy.numerator = std::min(cycle.energy.numerator, fields_.energy(state));
    }
    cycle.states.push_back(state);
    cycle.tied = cycle.tied || meets_tie(state);
    state = stepper_.step(state);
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
