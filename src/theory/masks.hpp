// States and sets of parts as bit masks, in the encoding of model/state.hpp.
#pragma once

#include <cstddef>

#include "hopcube/model/rule.hpp"
#include "hopcube/model/state.hpp"

namespace hopcube::theory {

constexpr StateIndex parts_of_neuron(Alphabet alphabet, std::size_t neuron) {
  return all_parts(parts_per_neuron(alphabet)) << neuron * parts_per_neuron(alphabet);
}

/// The parts at which a field is above, below and at zero.
struct Signs {
  StateIndex positive;
  StateIndex negative;
  StateIndex tied;

  /// What every part of `state` would become, were all updated at once.
  [[gnu::always_inline]] StateIndex update(StateIndex state, const Rule& rule) const {
    const StateIndex high_after_tie =
        (rule.next_part(0, true) ? state : 0) | (rule.next_part(0, false) ? ~state : 0);
    return (rule.anti ? negative : positive) | (tied & high_after_tie);
  }
};

}  // namespace hopcube::theory
