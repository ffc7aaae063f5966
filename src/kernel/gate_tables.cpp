#include "kernel/gate_tables.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace hopcube {
namespace {

/// The largest scaled value, which leaves room for the offset and for rounding.
constexpr std::int64_t full_scale = 32'700;
/// Weights keep this many bits below the point until they are summed into a row.
constexpr int fraction_bits = 32;

/// -1 - gate, scaled, in fixed point and never rounded up. The bias, with the offset, is last.
struct ScaledGate {
  std::array<std::int64_t, 65> terms{};
  bool exact = false;
};

ScaledGate scale_gate(const AffineForm& gate, std::int64_t digits) {
  const Integer range = gate.range() + 2;
  const std::int64_t whole = range > full_scale ? 0 : full_scale / static_cast<int>(range);
  ScaledGate scaled{.exact = whole > digits};
  // Most floats and decimals fit a machine division, and no term is larger than twice the range.
  const __int128_t narrow_range = msb(range) < 76 ? static_cast<__int128_t>(range) : 0;
  const auto negated = [&](const Integer& term) {
    if (scaled.exact) return -static_cast<std::int64_t>(term) * (whole << fraction_bits);
    constexpr std::int64_t scale = full_scale << fraction_bits;
    if (narrow_range == 0) return -static_cast<std::int64_t>(term * scale / range) - 1;
    return -static_cast<std::int64_t>(static_cast<__int128_t>(term) * scale / narrow_range) - 1;
  };
  for (std::size_t part = 0; part < gate.weights.size(); ++part) {
    scaled.terms[part] = negated(gate.weights[part]);
  }
  // Half a step keeps an exact gate's sums well away from zero on both sides.
  scaled.terms.back() = negated(gate.bias + 1) + (std::max(digits, whole / 2) << fraction_bits);
  return scaled;
}

}  // namespace

GateTables::GateTables(const Network& network, const Rule& rule)
    : width(width_for(network.parts())),
      digit_bits((network.parts() + digits_for(width) - 1) / digits_for(width)),
      rows(digits_for(width) * width << digit_bits),
      exact_gates(network.parts()) {
  const std::size_t digits = digits_for(width);
  const std::size_t values = std::size_t{1} << digit_bits;
  // Lanes without a part stay low and out of doubt.
  std::fill_n(rows.data(), values * width, full_scale);

  std::vector<std::int64_t> sums(values);
  for (std::size_t part = 0; part < network.parts(); ++part) {
    const AffineForm gate = gate_form(network, rule, part);
    const ScaledGate scaled = scale_gate(gate, static_cast<std::int64_t>(digits));
    if (!scaled.exact) exact_gates[part] = FormTable(gate);

    std::size_t at = lane_of(part);
    for (std::size_t digit = 0, from = 0; digit < digits; ++digit) {
      sums[0] = digit == 0 ? scaled.terms.back() : 0;
      for (std::size_t filled = 1; filled < values; filled *= 2, ++from) {
        const std::int64_t weight = from < network.parts() ? scaled.terms[from] : 0;
        for (std::size_t k = 0; k < filled; ++k) sums[filled + k] = sums[k] + weight;
      }
      for (std::size_t value = 0; value < values; ++value, at += width) {
        rows[at] = static_cast<std::int16_t>(sums[value] >> fraction_bits);
      }
    }
  }
}

StateIndex GateTables::exactly_high(StateIndex state, StateIndex in_doubt) const {
  StateIndex high = 0;
  for (; in_doubt != 0; in_doubt &= in_doubt - 1) {
    const int part = std::countr_zero(in_doubt);
    high |= StateIndex{exact_gates[part].sign(state) >= 0} << part;
  }
  return high;
}

}  // namespace hopcube
