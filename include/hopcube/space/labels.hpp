#pragma once

#include <cstdint>

#include "hopcube/runtime/zeroed_array.hpp"
#include "hopcube/space/census.hpp"

namespace hopcube {

/// Where every single state ends, at 8 bytes a state. Successors come from a `Stepper`.
struct StateLabels {
  /// With all of its attractors.
  Census census;
  /// By state: a position in `census.attractors`.
  ZeroedArray<std::uint32_t> attractor;
  /// By state: the steps to its cycle.
  ZeroedArray<std::uint32_t> depth;
};

/// Refuses more than 32 parts, and labels that do not fit in memory.
StateLabels label_states(const Network& network, const Rule& rule, const Resources& resources = {});

}  // namespace hopcube
