#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "hopcube/model/number.hpp"

namespace hopcube {

/// An exact complex matrix: Gaussian integers over one positive denominator, in lowest terms.
class Matrix {
 public:
  Matrix() = default;

  /// `numerators` holds `rows * columns` entries, row by row.
  Matrix(std::size_t rows, std::size_t columns, std::vector<Gaussian> numerators,
         Integer denominator = 1);

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  const Integer& denominator() const { return denominator_; }
  std::span<const Gaussian> numerators() const { return numerators_; }

  /// The numerator of an entry.
  const Gaussian& operator()(std::size_t row, std::size_t column) const {
    return numerators_[row * columns_ + column];
  }

  friend bool operator==(const Matrix&, const Matrix&) = default;

 private:
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::vector<Gaussian> numerators_;
  Integer denominator_ = 1;
};

}  // namespace hopcube
