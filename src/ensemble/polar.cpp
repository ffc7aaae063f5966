#include "ensemble/polar.hpp"

#include <cstdlib>
#include <utility>

#include "hopcube/ensemble/pattern.hpp"
#include "hopcube/ensemble/random.hpp"

namespace hopcube {
namespace {

// Fixed point, with 63 bits after the point.
constexpr std::uint64_t fixed_one = std::uint64_t{1} << 63;
constexpr std::uint64_t fixed_quarter_pi = 0x6487ed5110b4611a;

std::uint64_t fixed_product(std::uint64_t a, std::uint64_t b) {
  return static_cast<std::uint64_t>(UInt128{a} * b >> 63);
}

/// Taylor's series, whose first term left out is under 2^-66 up to pi/4.
std::pair<std::uint64_t, std::uint64_t> cosine_and_sine(std::uint64_t angle) {
  static constexpr auto inverse_factorials = [] {
    std::array<std::uint64_t, 20> terms{fixed_one};
    for (std::size_t k = 1; k < terms.size(); ++k) terms[k] = terms[k - 1] / k;
    return terms;
  }();
  const std::uint64_t square = fixed_product(angle, angle);
  std::uint64_t cosine = 0;
  std::uint64_t sine = 0;
  for (std::size_t k = inverse_factorials.size(); k > 0; k -= 2) {
    cosine = inverse_factorials[k - 2] - fixed_product(cosine, square);
    sine = inverse_factorials[k - 1] - fixed_product(sine, square);
  }
  return {cosine, fixed_product(sine, angle)};
}

}  // namespace

std::array<std::int64_t, 2> from_polar(std::int64_t magnitude, std::int64_t phase) {
  constexpr std::int64_t half = Pattern::half_turn;
  std::int64_t angle = std::abs(phase);
  const bool obtuse = angle > half / 2;
  if (obtuse) angle = half - angle;
  const bool steep = angle > half / 4;
  if (steep) angle = half / 2 - angle;
  auto [cosine, sine] = cosine_and_sine(fixed_product(
      static_cast<std::uint64_t>(angle) * (fixed_one / (half / 4)), fixed_quarter_pi));
  if (steep) std::swap(cosine, sine);
  const auto scale = [&](std::uint64_t factor, bool negative) {
    const UInt128 product = UInt128{factor} * static_cast<std::uint64_t>(std::abs(magnitude));
    const auto size = static_cast<std::int64_t>((product + fixed_one / 2) >> 63);
    return negative != (magnitude < 0) ? -size : size;
  };
  return {scale(cosine, obtuse), scale(sine, phase < 0)};
}

}  // namespace hopcube
