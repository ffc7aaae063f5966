#pragma once

#include <cstdint>
#include <limits>

#include "hopcube/async/census.hpp"
#include "hopcube/runtime/zeroed_array.hpp"

namespace hopcube {

/// The label of a state that can reach more than one attractor.
constexpr std::uint32_t several_attractors = std::numeric_limits<std::uint32_t>::max();

/// Where every single state can end.
struct AsyncLabels {
  /// With all of its attractors and their states.
  AsyncCensus census;
  /// By state: the position in `census.attractors` of the only one that it can reach, or else
  /// `several_attractors`.
  ZeroedArray<std::uint32_t> attractor;
  /// By state: the fewest updates to any attractor.
  ZeroedArray<std::uint32_t> depth;
};

/// Keeps 8 bytes a state and needs 20 more meanwhile. Refuses what `take_async_census` does.
AsyncLabels label_async_states(const Network& network, const Rule& rule,
                               const Resources& resources = {});

}  // namespace hopcube
