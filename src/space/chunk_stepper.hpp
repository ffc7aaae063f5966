#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "space/images.hpp"
#include "space/orbit_map.hpp"

namespace hopcube::space {

/// Steps the states a chunk at a time. One thread's own.
///
/// A chunk is the states that differ only in their lowest bits. A serial sweep updates those bits
/// first, so it begins inside the chunk, where one table of parallel updates serves every block and
/// states merge as they meet. Only about one state in a hundred is left to finish the sweep.
class alignas(64) ChunkStepper {
 public:
  explicit ChunkStepper(const OrbitMap& map);

  static std::size_t chunk_bits(const OrbitMap& map);

  /// Appends the successors of a chunk's states.
  void add_images(std::uint64_t chunk, Images& images);

 private:
  /// Updates the leading blocks that lie within the chunk, and returns the rest.
  std::span<const StateIndex> sweep_within(StateIndex first, std::span<const StateIndex> blocks);
  /// These update two blocks within the chunk and merge the states that meet, starting from all
  /// places or from the live ones.
  void merge_all(StateIndex first_mask, StateIndex second_mask);
  void merge(StateIndex first_mask, StateIndex second_mask);

  const OrbitMap& map_;
  std::size_t size_;
  std::vector<StateIndex> updated_;
  /// By place in the chunk: the bits that would flip, were all updated at once.
  std::vector<std::uint16_t> flips_;
  /// The places that some state has reached, and by place how many have.
  std::vector<std::uint16_t> live_;
  std::vector<std::uint16_t> weights_;
  std::vector<std::uint16_t> next_weights_;
};

}  // namespace hopcube::space
