#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "hopcube/ensemble/family.hpp"

namespace hopcube {

/// Where one component of one entry gets its value: `sign` times the free parameter that stands at
/// (row, column, component) and lies in `range`. A sign of 0 fixes the component at zero.
struct Source {
  std::size_t row;
  std::size_t column;
  std::size_t component;
  int sign;
  Interval range;
};

/// An ensemble, checked and reduced to the one thing that its users need: which free parameter
/// stands where. An entry has two *components*: its real and imaginary part or, in the polar
/// family, its magnitude and phase. All values are integers over `denominator()`.
class Pattern {
 public:
  /// A phase of this many units is pi.
  static constexpr std::int64_t half_turn = std::int64_t{1} << 61;

  /// How a component below the diagonal follows from the entry above it.
  struct Component {
    /// +1 for the same value, -1 for its negative, 0 for a free parameter of its own.
    int mirror = 0;
    Interval range;
  };

  /// Refuses options that the family does not have, and ranges that are left empty.
  explicit Pattern(const Ensemble& ensemble);

  const Ensemble& ensemble() const { return ensemble_; }
  std::int64_t denominator() const { return denominator_; }
  const std::array<Component, 2>& components() const { return components_; }
  /// Whether the two components trade places in the mirror image.
  bool braided() const {
    return ensemble_.family == Family::braided_hermitian ||
           ensemble_.family == Family::braided_skew_hermitian;
  }
  bool toeplitz() const {
    return ensemble_.family == Family::toeplitz || ensemble_.family == Family::hermitian_toeplitz;
  }
  bool polar() const { return ensemble_.family == Family::polar; }

  Source source(std::size_t row, std::size_t column, std::size_t component) const {
    if (toeplitz()) {
      const std::size_t along = std::min(row, column);
      row -= along;
      column -= along;
    }
    if (row == column) return diagonal_source(row, component);
    const auto [mirror, range] = components_[component];
    if (row < column || mirror == 0) return {row, column, component, 1, range};
    return {column, row, braided() ? 1 - component : component, mirror, range};
  }

  /// The bound on each part of the threshold, as a whole number; 0 without thresholds.
  std::int64_t threshold_bound(std::size_t neurons) const;

 private:
  Source diagonal_source(std::size_t neuron, std::size_t component) const;

  Ensemble ensemble_;
  std::int64_t denominator_ = 1;
  std::array<Component, 2> components_;
  /// The range of the first component on the diagonal.
  Interval diagonal_range_;
};

}  // namespace hopcube
