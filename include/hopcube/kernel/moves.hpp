// The asynchronous graph as bit masks: for each part, the states at which an update would flip it.
// A neuron's move takes state s to s ^ (its parts that flip), so on a set of states held as bits a
// move is a mask and a shuffle, 256 states at a time. The graph takes one bit a part for each
// state.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "hopcube/kernel/stepper.hpp"
#include "hopcube/runtime/resources.hpp"
#include "hopcube/runtime/zeroed_array.hpp"

namespace hopcube {

/// A bit for each of 256 consecutive states.
using Tile = std::array<std::uint64_t, 4>;
constexpr std::size_t tile_bits = 8;

/// A page is 64 consecutive tiles, so that one word can name any of its subsets.
constexpr std::size_t page_bits = 6;
using TileMask = std::uint64_t;

/// The states in the given tiles of a page.
std::uint64_t count_states(const Tile* page, TileMask tiles);

/// By part: the states of a word in which that part is low.
constexpr std::array<std::uint64_t, 6> low_in_word{0x5555555555555555, 0x3333333333333333,
                                                   0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff,
                                                   0x0000ffff0000ffff, 0x00000000ffffffff};

/// A way to change a set of states until it is stable.
enum class Closure {
  backward,  ///< add the states that can move into it
  forward,   ///< add the states that it can move to
  trap       ///< drop the states that can move out of it
};

class Moves {
 public:
  static constexpr std::size_t max_parts = 32;

  /// Requires an async rule and at most `max_parts` parts.
  Moves(const Network& network, const Rule& rule, const Resources& resources);

  std::size_t parts() const { return parts_; }
  /// The parts of one neuron.
  std::size_t width() const { return width_; }
  std::size_t tiles() const { return std::size_t{1} << (stride() - tile_bits); }

  /// The masks of a tile, by part. A network smaller than a tile is padded with parts and states
  /// that never move.
  std::span<const Tile> of_tile(std::size_t tile) const {
    return {&masks_[tile * stride()], stride()};
  }

  /// Which of its own parts the neuron from `part` on would flip at a state, as the lowest bits.
  StateIndex move_of(StateIndex state, std::size_t part) const {
    const Tile* const masks = &masks_[(state >> tile_bits) * stride() + part];
    const auto bit = [&](std::size_t k) { return masks[k][state / 64 % 4] >> state % 64 & 1; };
    return width_ == 2 ? bit(0) | bit(1) << 1 : bit(0);
  }

  /// Applies the closure to the `pending` tiles of one page of `set`, and to the others of that
  /// page as they are affected, until the page is stable. Returns the tiles that changed.
  TileMask settle(Closure closure, Tile* set, std::size_t page, TileMask pending) const;

  /// The tiles of a page that are at most one move from its tile `place`.
  TileMask around(std::size_t place) const { return around_[place]; }

 private:
  std::size_t stride() const { return parts_ < tile_bits ? tile_bits : parts_; }
  void fill_tile(const Stepper& stepper, std::size_t tile);

  std::size_t parts_;
  std::size_t width_;
  ZeroedArray<Tile> masks_;
  std::array<TileMask, 64> around_{};
};

}  // namespace hopcube
