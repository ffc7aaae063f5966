#pragma once

#include <cstddef>
#include <string_view>

namespace hopcube::io {

struct Dtype {
  /// NumPy's letter: b, i, u, f or c.
  char kind;
  /// The bytes of an entry.
  std::size_t size;
  /// Whether the byte order is not this machine's.
  bool swapped;
};

/// Reads NumPy's `dtype.str`, such as "<c16". Refuses a type that is not a number.
Dtype parse_dtype(std::string_view text);

}  // namespace hopcube::io
