#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "hopcube/kernel/image_sieve.hpp"
#include "hopcube/runtime/zeroed_array.hpp"

#include "space/images.hpp"

namespace hopcube::space {

/// Counts the predecessors of each state of a window, in a byte. One thread's own.
class InDegrees {
 public:
  /// States that `drain` covers at once.
  static constexpr std::size_t drain_size = 2048;

  InDegrees(const ImageSieve& sieve, std::size_t most_window_bits);

  /// Counts the states of a tile. A counter that fills up spills into `inbox()`.
  void count(Window window, std::size_t tile, const std::function<Images&()>& inbox);

  /// Appends the states with a count among `drain_size` from this place in the window on, and
  /// zeroes those counts. Returns which states those were, 64 to a word, until the next call.
  std::span<const std::uint64_t> drain(Window window, std::size_t first, Images& images);

 private:
  const ImageSieve& sieve_;
  std::shared_ptr<ImageSieve::Scratch> scratch_ = ImageSieve::make_scratch();
  /// With one more, for the sieve's near misses.
  ZeroedArray<std::uint8_t> counters_;
  std::array<std::uint64_t, drain_size / 64> marks_{};
};

}  // namespace hopcube::space
