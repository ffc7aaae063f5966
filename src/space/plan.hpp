#pragma once

#include <cstddef>
#include <cstdint>

#include "hopcube/space/census.hpp"

#include "space/orbit_map.hpp"

namespace hopcube::space {

/// How a census spends its memory. Only `image_bitmap` shows in the result.
struct Plan {
  /// Refuses a job that cannot fit. A caller that has `reserved` bytes covers the states itself, by
  /// source.
  Plan(const OrbitMap& map, const CensusOptions& options, const Resources& given,
       double reserved = 0);

  /// With the number of threads spelt out, and cut down for a small job or a tight cap.
  Resources resources;
  std::uint64_t memory_limit;
  /// The widest window of a cover by image; 0 for a cover by source.
  std::size_t window_bits = 0;
  /// For a cover by source: whether there is room for the bit a state that counts the images.
  bool image_bitmap = false;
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
