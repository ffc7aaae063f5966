// All gates of a network as tables of 16-bit partial sums, from which a few vector adds and one
// sign mask give a whole successor.
//
// A state is cut into `digits` groups of bits. Each value of each digit has a row, with a lane per
// gate, and the sum of a state's rows approximates -1 - gate, scaled to fit 16 bits. Rows are
// rounded down, so with the offset that is built in:
//
//   sum < 0             the part goes high, for certain
//   sum >= digits       the part goes low, for certain
//   0 <= sum < digits   in doubt: the exact gate decides (about 1% of states on 17-digit weights)
//
// A gate with small integer weights is scaled by a whole number, unrounded, and is never in doubt.
// Partial sums may wrap around; a full sum cannot, so it is right modulo 2^16 and hence right.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "hopcube/kernel/fields.hpp"
#include "hopcube/runtime/zeroed_array.hpp"

namespace hopcube {

struct GateTables {
  GateTables(const Network& network, const Rule& rule);

  /// Among the first 32 lanes, even parts come before odd ones, so that the high bytes of two
  /// vectors interleave into the bits of a state. Later parts are in order.
  static constexpr std::size_t lane_of(std::size_t part) {
    return part < 32 ? part % 2 * 16 + part / 2 : part;
  }

  /// Lanes in a row: 32, 48 or 64.
  static constexpr std::size_t width_for(std::size_t parts) {
    return parts <= 32 ? 32 : (parts + 15) / 16 * 16;
  }
  static constexpr std::size_t digits_for(std::size_t width) { return width <= 48 ? 4 : 6; }

  /// Which of the parts in doubt go high.
  [[gnu::pure]] StateIndex exactly_high(StateIndex state, StateIndex in_doubt) const;

  std::size_t width;
  std::size_t digit_bits;
  /// Indexed by digit, then its value, then lane.
  ZeroedArray<std::int16_t> rows;
  /// By part; empty tables for the gates that are never in doubt.
  std::vector<FormTable> exact_gates;
};

}  // namespace hopcube
