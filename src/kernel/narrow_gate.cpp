// Floating point only proposes the multiples. Whether they will do is checked in integers.
#include "kernel/narrow_gate.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace hopcube {
namespace {

/// As shares of the largest term: what counts as a remainder, and the least unit worth having.
constexpr double noise = 0x1p-16;
constexpr double least_unit = 0x1p-10;

double share_of(const Integer& term, const Integer& largest) {
  const unsigned dropped = std::max(msb(largest), 60U) - 60;
  const auto leading = [&](const Integer& value) {
    return static_cast<double>(static_cast<std::int64_t>(abs(value) >> dropped));
  };
  return term.sign() * leading(term) / leading(largest);
}

/// How many units make the largest term, from Euclid's algorithm with a blind eye for noise.
std::optional<double> units_in(const Integer& largest, const std::vector<Integer>& terms) {
  double units = 1;
  for (const Integer& term : terms) {
    double unit = 1 / units;
    for (double rest = share_of(term, largest); std::abs(rest) > noise;) {
      const double before = std::exchange(unit, std::abs(rest));
      rest = std::remainder(before, unit);
    }
    if (unit < least_unit) return std::nullopt;
    units = std::round(1 / unit);
  }
  return units;
}

AffineForm form_of(std::vector<Integer> terms) {
  const Integer bias = terms.back();
  terms.pop_back();
  return {bias, std::move(terms)};
}

}  // namespace

AffineForm narrow_gate(AffineForm gate) {
  std::vector<Integer> terms = gate.weights;
  terms.push_back(gate.bias);
  const Integer largest =
      abs(std::ranges::max(terms, {}, [](const Integer& term) { return abs(term); }));
  const std::optional<double> units = largest > 1024 ? units_in(largest, terms) : std::nullopt;
  if (!units) return gate;

  const Integer unit = largest / static_cast<int>(*units);
  std::vector<int> multiples;
  for (Integer& term : terms) {
    multiples.push_back(static_cast<int>(std::round(share_of(term, largest) * *units)));
    term -= unit * multiples.back();
  }
  AffineForm rest = form_of(std::move(terms));
  if (4 * rest.range() >= unit) return gate;

  // Where the multiples do not cancel they decide, under the old unit and the new one alike.
  rest = narrow_gate(std::move(rest));
  const Integer new_unit = rest.range() + 1;
  for (std::size_t k = 0; k < rest.weights.size(); ++k) rest.weights[k] += new_unit * multiples[k];
  rest.bias += new_unit * multiples.back();
  return rest;
}

}  // namespace hopcube
