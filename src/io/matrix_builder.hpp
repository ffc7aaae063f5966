#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "hopcube/io/numbers.hpp"
#include "hopcube/model/structure.hpp"

#include "io/cells.hpp"

namespace hopcube::io {

/// Refuses a matrix that is empty or past the limits.
void check_size(std::size_t rows, std::size_t columns);

/// Collects numbers row by row and puts them over one denominator, in place and within the limits.
class MatrixBuilder {
 public:
  /// For one row, of any length.
  MatrixBuilder() = default;
  /// Refuses a size past the limits.
  MatrixBuilder(std::size_t rows, std::size_t columns);

  void add(Number number);
  Matrix finish() &&;

 private:
  void count_width(const Gaussian& numerator, std::size_t extra_bits);

  std::size_t rows_ = 1;
  std::vector<Gaussian> numerators_;
  /// Few denominators are distinct, so each entry has only the number of its own.
  std::vector<std::uint32_t> denominator_ids_;
  std::map<Integer, std::uint32_t> ids_;
  Integer common_ = 1;
  std::size_t wide_bytes_ = 0;
};

/// The matrix that has the k-th of `values` at `places[k]`, and zero elsewhere. Repeated places add
/// up. Refuses a place outside the matrix.
Matrix scatter(std::size_t rows, std::size_t columns, std::span<const Entry> places,
               const Matrix& values);

/// The numbers in a grid. Refuses ragged rows and any other cell, with the place.
Matrix parse_grid(const Grid& grid, char point = '.');

}  // namespace hopcube::io
