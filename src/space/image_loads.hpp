#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "hopcube/kernel/image_sieve.hpp"

#include "space/orbit_map.hpp"

namespace hopcube::space {

/// About how many predecessors each range of states has, from a fixed sample, and from that a cut
/// into pieces of about equal work. Shard files depend on this cut: docs/scaling.md spells it out.
class ImageLoads {
 public:
  explicit ImageLoads(const OrbitMap& map);

  /// As many as there are narrowest windows. A heavy window leaves some pieces empty.
  std::uint64_t pieces() const { return before_.size() - 1; }

  /// The fewest windows of at most `most_bits` that make up these pieces.
  std::vector<Window> windows(std::uint64_t first, std::uint64_t last, std::size_t most_bits) const;

  /// Positive, in arbitrary units.
  std::uint64_t of(Window window) const;

 private:
  StateIndex start_of(std::uint64_t piece) const;

  std::size_t narrowest_;
  /// For each narrowest window, and for the end: the load of all before it.
  std::vector<std::uint64_t> before_;
};

}  // namespace hopcube::space
