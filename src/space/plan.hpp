#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "hopcube/space/census.hpp"

#include "space/orbit_map.hpp"

namespace hopcube::space {

/// How a census spends its memory. Only `image_bitmap` shows in the result.
struct Plan {
  /// Refuses a job that cannot fit. `reserved` bytes are the caller's.
  Plan(const OrbitMap& map, const CensusOptions& options, const Resources& given,
       double reserved = 0);

  /// With the number of threads spelt out, and cut down for a small job or a tight cap.
  Resources resources;
  std::uint64_t memory_limit;
  /// Whether there is room for a bit a state, from which comes the Garden-of-Eden count.
  bool image_bitmap = false;
  /// For `InDegrees`; absent if there is no room or no use for it.
  std::optional<std::size_t> window_bits;
  std::size_t memo_bits = 0;
  std::size_t blind_steps = 0;
  /// Attractors for which each worker keeps its own sums.
  std::size_t own_tallies = 0;
  /// The rest, for the attractors.
  std::uint64_t registry_bytes = 0;
};

/// Refuses async mode.
void require_one_successor(const Rule& rule);

/// Refuses a census that one process would spend days on with nothing to show if it stopped.
void require_short_enough(const Network& network, const Resources& resources);

}  // namespace hopcube::space
