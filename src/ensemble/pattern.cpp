#include "hopcube/ensemble/pattern.hpp"

#include <algorithm>
#include <utility>

#include "hopcube/model/refusal.hpp"

namespace hopcube {
namespace {

void check_family_options(const Ensemble& ensemble, bool braided) {
  const Family family = ensemble.family;
  if (family != Family::arbitrary &&
      (ensemble.real_part != PartShape{} || ensemble.imag_part != PartShape{})) {
    throw Refusal("--real-part and --imag-part shape the arbitrary family, not {}",
                  to_name(family));
  }
  if (family != Family::polar &&
      (ensemble.magnitude != Mirror::arbitrary || ensemble.phase != Mirror::arbitrary)) {
    throw Refusal("--magnitude and --phase shape the polar family, not {}", to_name(family));
  }
  if (ensemble.alphabet != Alphabet::complex &&
      (braided || family == Family::polar || ensemble.imag_part != PartShape{})) {
    throw Refusal("these weights have an imaginary part, which {} states do not allow",
                  to_name(ensemble.alphabet));
  }
}

void check_ranges(const Ensemble& ensemble) {
  if (ensemble.digits < 1 || ensemble.digits > max_digits) {
    throw Refusal("--digits must be from 1 to {}, not {}", max_digits, ensemble.digits);
  }
  if (const auto& range = ensemble.integers) {
    if (ensemble.digits != max_digits) throw Refusal("give --integers or --digits, not both");
    if (range->low > range->high || range->low < -max_drawn_integer ||
        range->high > max_drawn_integer) {
      throw Refusal("--integers must be a rising range within 10^18");
    }
  }
  if (const auto& bound = ensemble.threshold_bound) {
    if (!ensemble.thresholds) throw Refusal("--threshold-bound needs --random-thresholds");
    if (*bound < 1 || *bound > max_drawn_integer) {
      throw Refusal("--threshold-bound must be from 1 to 10^18, not {}", *bound);
    }
  }
}

std::array<PartShape, 2> shapes_of(const Ensemble& ensemble) {
  constexpr PartShape same{Mirror::symmetric};
  constexpr PartShape opposite{Mirror::antisymmetric};
  switch (ensemble.family) {
    case Family::hermitian:
    case Family::hermitian_toeplitz:
    case Family::symmetric:
      return {same, opposite};
    case Family::skew_hermitian:
    case Family::antisymmetric:
      return {opposite, same};
    case Family::braided_hermitian:
      return {same, same};
    case Family::braided_skew_hermitian:
      return {opposite, opposite};
    case Family::polar:
      return {PartShape{ensemble.magnitude, Sign::positive}, PartShape{ensemble.phase}};
    default:
      return {ensemble.real_part, ensemble.imag_part};
  }
}

Interval with_sign(Interval range, Sign sign, std::string_view what) {
  const Interval whole = range;
  if (sign == Sign::positive) range.low = std::max<std::int64_t>(range.low, 0);
  if (sign == Sign::negative) range.high = std::min<std::int64_t>(range.high, 0);
  if (range.low > range.high) {
    throw Refusal("no weight in {} has the sign asked of {}", format_interval(whole), what);
  }
  return range;
}

}  // namespace

Pattern::Pattern(const Ensemble& ensemble) : ensemble_(ensemble) {
  check_family_options(ensemble, braided());
  check_ranges(ensemble);
  for (unsigned k = 0; !ensemble.integers && k < ensemble.digits; ++k) denominator_ *= 10;
  const Interval range = ensemble.integers.value_or(Interval{-denominator_, denominator_});
  const std::array<PartShape, 2> shapes = shapes_of(ensemble);
  for (std::size_t k = 0; k < 2; ++k) {
    constexpr std::array<int, 3> mirrors{1, -1, 0};
    components_[k] = {mirrors[static_cast<std::size_t>(shapes[k].symmetry)],
                      with_sign(range, shapes[k].sign, "a part")};
  }
  if (polar()) components_[1].range = {-half_turn, half_turn};
  if (ensemble.alphabet != Alphabet::complex || ensemble.family == Family::symmetric ||
      ensemble.family == Family::antisymmetric) {
    components_[1] = {components_[0].mirror, {0, 0}};
  }
  diagonal_range_ = components_[0].range;
  const bool has_real_diagonal = !polar() && (braided() || components_[0].mirror != -1);
  if (has_real_diagonal && ensemble.diagonal == Diagonal::nonnegative) {
    diagonal_range_ = with_sign(diagonal_range_, Sign::positive, "the diagonal");
  } else if (has_real_diagonal && ensemble.diagonal == Diagonal::nonpositive) {
    diagonal_range_ = with_sign(diagonal_range_, Sign::negative, "the diagonal");
  }
}

Source Pattern::diagonal_source(std::size_t neuron, std::size_t component) const {
  const auto [mirror, range] = components_[component];
  if (ensemble_.diagonal == Diagonal::zero || (mirror == -1 && !braided())) {
    return {neuron, neuron, component, 0, {0, 0}};
  }
  if (component == 0) return {neuron, neuron, 0, 1, diagonal_range_};
  if (braided()) return {neuron, neuron, 0, mirror, diagonal_range_};
  return {neuron, neuron, 1, 1, range};
}

std::int64_t Pattern::threshold_bound(std::size_t neurons) const {
  if (!ensemble_.thresholds) return 0;
  if (ensemble_.threshold_bound) return *ensemble_.threshold_bound;
  const std::int64_t largest = ensemble_.integers ? ensemble_.integers->largest_magnitude() : 1;
  if (std::cmp_greater(largest, max_drawn_integer / neurons)) {
    throw Refusal("these thresholds would pass 10^18; give --threshold-bound");
  }
  return largest * static_cast<std::int64_t>(neurons);
}

}  // namespace hopcube
