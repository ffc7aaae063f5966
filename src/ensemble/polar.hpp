#pragma once

#include <array>
#include <cstdint>

namespace hopcube {

/// The real and imaginary part of magnitude * exp(i phase), rounded, for a phase within
/// ±Pattern::half_turn. Exactly odd in the magnitude and conjugate in the phase, so that rounding
/// keeps every symmetry. Integer arithmetic, because no two libraries agree on the last bit of sin.
std::array<std::int64_t, 2> from_polar(std::int64_t magnitude, std::int64_t phase);

}  // namespace hopcube
