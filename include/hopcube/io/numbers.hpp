// From typed or stored numbers to exact ones.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "hopcube/model/matrix.hpp"

namespace hopcube {

/// A complex number over a positive denominator, not necessarily in lowest terms.
struct Number {
  Gaussian numerator;
  Integer denominator = 1;
};

/// The exact value of "-2.5e-3", "3/8", "(1+2j)", "1.0 + 2.0im", "-i" and the other spellings in
/// docs/files.md. Refuses any other text, and numbers past the limits.
Number parse_number(std::string_view text);

/// Puts `rows * columns` numbers, given row by row, over one denominator.
Matrix to_matrix(std::size_t rows, std::size_t columns, std::vector<Number> cells);

/// Numbers in memory, as NumPy describes them.
struct RawArray {
  /// The first entry.
  const void* data = nullptr;
  /// Byte order, kind and size, as in NumPy's `dtype.str`: "<c16", ">f4", "|i1", "|b1".
  std::string_view dtype;
  std::size_t rows = 0;
  std::size_t columns = 0;
  /// In bytes.
  std::ptrdiff_t row_stride = 0;
  std::ptrdiff_t column_stride = 0;
  /// The first imaginary part, if those are stored apart with the same real dtype and strides.
  const void* imaginary = nullptr;
};

/// Exactly the values stored. Refuses NaN and infinity with their place, and other dtypes.
Matrix to_matrix(const RawArray& array);

}  // namespace hopcube
