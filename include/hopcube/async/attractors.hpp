#pragma once

#include <cstdint>
#include <functional>

#include "hopcube/async/state_set.hpp"

namespace hopcube {

/// Builds the graph. Refuses any mode but async, more than 32 parts, and a memory limit that does
/// not leave `extra_bits` for each state.
Moves make_moves(const Network& network, const Rule& rule, const Resources& resources,
                 double extra_bits);

/// The fixed points among the states from 64 * `index` on.
std::uint64_t fixed_points_in_word(const Moves& moves, std::size_t index);

/// The words that a set of all states takes.
inline std::size_t word_count(const Moves& moves) {
  return ((std::size_t{1} << moves.parts()) + 63) / 64;
}

/// Calls `found` with the states of each attractor that is not a fixed point. Takes two sets.
void find_cyclic_attractors(const Moves& moves, const Resources& resources,
                            const std::function<void(StateSet&)>& found);

}  // namespace hopcube
