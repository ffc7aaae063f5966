// The tables behind `ImageSieve`.
//
// Each half of a state has a row of its `GateRanks`, a lane a gate, laid out so that the signs of
// the sum of two rows are the update. A window fixes the outcome of the top few gates, and three
// filters find the states that agree with it:
//
//   1. Halves are grouped into *cells*, by the top bit of their rank at each of those gates. If
//      both halves lean one way, the gate is settled, so each gate rules out a quarter of the pairs
//      of cells.
//   2. Within a tile, a bitset for each gate and *level* (the top 7 bits of a rank) tells which low
//      halves can give the wanted outcome. One AND a gate tests 256 states.
//   3. The survivors are updated in full. They miss the window only where two levels were equal.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "hopcube/kernel/image_sieve.hpp"
#include "hopcube/runtime/zeroed_array.hpp"

namespace hopcube {

struct SieveTables {
  static constexpr std::size_t level_bits = 7;
  static constexpr std::size_t levels = 1 << level_bits;
  /// The most gates that a window fixes.
  static constexpr std::size_t most_gates = 20;
  /// Low halves in a tile, and high halves in a batch.
  static constexpr std::size_t group_size = 256;
  static constexpr std::size_t tile_words = group_size / 32;

  /// A run of halves, with the range of their levels at each gate that makes the cells.
  struct Group {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::array<std::uint8_t, most_gates> lowest{};
    std::array<std::uint8_t, most_gates> highest{};
  };

  /// One half of every state, in the order of the cells.
  struct Side {
    std::vector<std::uint32_t> halves;
    /// `width` lanes each.
    ZeroedArray<std::int16_t> rows;
    /// `gates` each, from the top gate down: where the bitset for its level is in
    /// `Scratch::passing`, in 64-bit words, which x86 scales for free.
    ZeroedArray<std::uint16_t> bitsets;
    /// The tiles of the low side, and the cells of the high one.
    std::vector<Group> groups;
  };

  SieveTables(const Network& network, const Rule& rule, const Resources& resources);

  static std::size_t low_bits_for(std::size_t parts);

  /// Settles the one state in a thousand with equal ranks, in rows of more than 32 lanes.
  Stepper stepper;
  std::size_t width;
  std::size_t low_bits;
  /// How many gates the narrowest window fixes, and how many make the cells.
  std::size_t gates;
  std::size_t cell_gates;
  Side low;
  Side high;
};

struct ImageSieve::Scratch {
  static constexpr std::size_t words = SieveTables::group_size * SieveTables::tile_words;
  /// Enough places are gathered to keep the sink's loop long.
  static constexpr std::size_t enough = 4096;

  /// By gate and level of a high half: the low halves of the tile that may agree with the window.
  alignas(64) std::array<std::uint32_t, SieveTables::most_gates * SieveTables::levels *
                                            SieveTables::tile_words> passing;
  /// The nonzero words of a batch, and for each the pair of halves at its lowest bit.
  alignas(64) std::array<std::uint32_t, words + 8> survivors;
  alignas(64) std::array<std::uint32_t, words + 8> origins;
  /// The pairs of halves that survive, each then replaced by the place of its update.
  alignas(64) std::array<std::uint32_t, enough + 32 * words + slack> places;
};

/// Sifts the tile under the high halves from `begin` up to `end`, at most a batch of them. Writes
/// their places from `out` on, and returns how many. `scratch.passing` must be ready.
std::size_t sift_batch(const SieveTables& tables, Window window, const SieveTables::Group& tile,
                       std::size_t begin, std::size_t end, ImageSieve::Scratch& scratch,
                       std::uint32_t* out);

}  // namespace hopcube
