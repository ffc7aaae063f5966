// The single-precision loops behind the triangle inequalities of the module `minima`. They only
// choose among inequalities that all hold, so no answer depends on their rounding.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "hopcube/kernel/bounds.hpp"

namespace hopcube {

/// The inequality that three spins, each times its sign, have a sum whose square is at least 1.
struct Triangle {
  std::array<std::uint16_t, 3> spins;
  std::array<std::int8_t, 3> signs;

  friend bool operator==(const Triangle&, const Triangle&) = default;
};

/// For each triangle, half of what that square lacks, with vectors of `high_rank` for the spins.
void measure_violations(std::span<const Triangle> triangles, std::span<const float> vectors,
                        std::span<float> violations);

/// The inner products of vectors of `high_rank`, with zeros in the padding.
void fill_inner_products(std::span<const float> vectors, FloatSquare& products);

/// The most violated triangle on spins i and j, and its violation. Unless that is well above zero,
/// the third spin may be one of the two, or padding.
std::pair<Triangle, float> most_violated(const FloatSquare& products, std::size_t i, std::size_t j);

}  // namespace hopcube
