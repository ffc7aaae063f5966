#include "minima/round_conditions.hpp"

#include <cmath>
#include <numeric>

namespace hopcube::minima {
namespace {

/// Whether the effective rank, (trace G)^2 / trace G^2 for the rows' Gram matrix G, is under a
/// sixth of the size. Random weights give about a half.
bool rows_are_correlated(const FloatSquare& rows) {
  const std::size_t n = rows.size();
  double trace = 0;
  double squares = 0;
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < n; ++j) {
      const double product = std::transform_reduce(rows[i], rows[i] + n, rows[j], 0.0);
      squares += product * product;
      if (i == j) trace += product;
    }
  }
  return 6 * trace * trace < static_cast<double>(n) * squares;
}

}  // namespace

PartialState round_conditions(const SpinSystem& system, const Rule& rule,
                              StabilityConditions& conditions) {
  const std::size_t n = system.size();
  conditions.rows.resize(n);
  conditions.columns.resize(n);
  PartialState empty;
  // A row is scaled so that its sizes sum to at most 1. With u = 2^-24, a field, a reach, and the
  // surrogate's sums per unit of multiplier are then each within (2 n + 8) u of their exact values,
  // so conditions that are loosened by this much reject no solution.
  const float tolerance = static_cast<float>(8 * n + 64) * 0x1p-24F;
  for (std::size_t i = 0; i < n; ++i) {
    Integer size = abs(system.biases[i]);
    Integer divisor = size;
    for (std::size_t j = 0; j < n; ++j) {
      size += abs(system.weight(i, j));
      if (divisor != 1) divisor = gcd(divisor, abs(system.weight(i, j)));
    }
    if (size == 0) size = divisor = 1;
    const auto scaled = [&](const Integer& x) {
      // Cut to 40 bits, so that nothing is subnormal.
      return static_cast<float>(static_cast<std::int64_t>(x * (std::int64_t{1} << 40) / size)) *
             0x1p-40F;
    };
    const float direction = rule.anti ? -1 : 1;
    for (std::size_t j = 0; j < n; ++j) {
      if (j == i) continue;
      conditions.rows[i][j] = conditions.columns[j][i] = direction * scaled(system.weight(i, j));
      empty.reach[i] += std::abs(conditions.rows[i][j]);
    }
    empty.fields[i] = direction * scaled(system.biases[i]);
    // Where a tie will not do, the field must reach the next multiple of the row's divisor.
    const auto need = [&](bool high) {
      const float least = rule.next_part(0, high) == high ? 0 : scaled(divisor);
      return least - direction * scaled(system.weight(i, i)) - tolerance;
    };
    conditions.need_high[i] = need(true);
    conditions.need_low[i] = need(false);
  }
  conditions.correlated = rows_are_correlated(conditions.rows);
  return empty;
}

}  // namespace hopcube::minima
