// Rounded random weights, straight from the leading bits that ensemble/draw.hpp defines.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "hopcube/kernel/rounded_network.hpp"

namespace hopcube {

/// A bijection with full avalanche (Wellons's lowbias32).
constexpr std::uint32_t mix32_first = 0x7feb352d;
constexpr std::uint32_t mix32_second = 0x846ca68b;
constexpr std::uint32_t mix32(std::uint32_t x) {
  x = (x ^ (x >> 16)) * mix32_first;
  x = (x ^ (x >> 15)) * mix32_second;
  return x ^ (x >> 16);
}

/// The key of a row or column. Distinct for distinct indices, so that no two share their bits.
constexpr std::uint32_t line_key(std::uint64_t keys, std::size_t index) {
  return mix32(static_cast<std::uint32_t>((keys >> 32) + index * (keys | 1)));
}

/// How a word of leading bits becomes a weight at the scale 2^15. Each mask has the first component
/// in its low half and the second in its high half.
struct LeadingBits {
  /// Components on [-1, 1], on [0, 1] and on [-1, 0]. Any other is zero.
  std::uint32_t signed_range = 0;
  std::uint32_t positive_range = 0;
  std::uint32_t negative_range = 0;
  /// Components that below the diagonal come from above it, and those among them that change sign.
  std::uint32_t mirrored = 0;
  std::uint32_t negated = 0;
  std::uint32_t zero_diagonal = 0;
  /// Whether the components trade places in the mirror image.
  bool braided = false;
  /// Whether they are a magnitude and a phase in half turns.
  bool polar = false;

  /// The most that a part of a weight differs from the exact point of its range. A polar weight has
  /// 1.65 from its two components, 0.13 from the series for the sine and 0.62 from rounding.
  double error() const { return polar ? 2.5 : 1; }
};

/// Fills the weights of a network that has been resized. `scratch` is kept to spare allocations.
void fill_leading_bits(const LeadingBits& bits, std::uint64_t row_keys, std::uint64_t column_keys,
                       std::vector<std::uint32_t>& scratch, RoundedNetwork& network);

/// A component that is one of `count` integers from `low` on, times `mirror` below the diagonal.
struct IntegerComponent {
  /// The largest magnitude that a weight may have.
  static constexpr std::int32_t largest = 16'383;
  /// Marks a weight that its leading bits leave open between two integers.
  static constexpr std::int16_t open = -32'768;

  std::int32_t low;
  std::uint32_t count;
  std::int32_t mirror;
};

/// Turns weights that were filled with both ranges signed and nothing negated into those integers.
/// Lists the columns in which some real part is `open`.
void leading_bits_to_integers(const std::array<IntegerComponent, 2>& components,
                              RoundedNetwork& network, std::vector<std::uint32_t>& open_columns);

}  // namespace hopcube
