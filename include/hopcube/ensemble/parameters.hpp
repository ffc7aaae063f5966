#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "hopcube/ensemble/pattern.hpp"
#include "hopcube/model/network.hpp"

namespace hopcube {

/// The free parameters of an ensemble at one size, for visiting every member once: those of the
/// weights, row by row, then those of the threshold, if it has one.
class FreeParameters {
 public:
  /// One real number of a network: `sign` times a parameter.
  struct Term {
    std::size_t parameter = 0;
    int sign = 0;

    std::int64_t value(std::span<const std::int64_t> values) const {
      return sign == 0 ? 0 : sign * values[parameter];
    }
  };

  /// Refuses the polar family and decimal weights.
  FreeParameters(const Ensemble& ensemble, std::size_t neurons);

  std::span<const Interval> ranges() const { return ranges_; }

  /// The number of members, if it is below 2^64.
  std::optional<std::uint64_t> count() const;

  /// The parameters of the member with this index; the first parameter changes fastest.
  std::vector<std::int64_t> values(std::uint64_t index) const;
  /// Moves `values` on to the next member. After the last it returns false, back at the first.
  bool advance(std::span<std::int64_t> values) const;

  /// For callers that keep weights in machine integers. Component 0 is real and 1 imaginary.
  const Term& weight(std::size_t row, std::size_t column, std::size_t component) const {
    return weights_[2 * (row * neurons_ + column) + component];
  }
  const Term& threshold(std::size_t part) const { return thresholds_[part]; }

  Network network(std::span<const std::int64_t> values) const;

 private:
  Pattern pattern_;
  std::size_t neurons_;
  std::vector<Interval> ranges_;
  std::vector<Term> weights_;
  std::vector<Term> thresholds_;
};

}  // namespace hopcube
