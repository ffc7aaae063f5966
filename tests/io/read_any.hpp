// The property that both the seeded test and the fuzzer check.
#pragma once

#include <string>

#include "hopcube/io/write.hpp"
#include "hopcube/model/refusal.hpp"

#include "io/stored_array.hpp"

namespace hopcube::testing {

inline Matrix first_matrix(std::string bytes, const io::TableRequest& request) {
  return io::list_arrays(bytes, "-", request)[0].load().matrix;
}

/// Any bytes must be refused, or give a matrix that survives being written and read again.
inline bool is_refused_or_round_trips(const std::string& bytes, const io::TableRequest& request) {
  Matrix matrix;
  try {
    matrix = first_matrix(bytes, request);
  } catch (const Refusal&) {
    return true;
  }
  // A few bytes of a sparse format can declare a matrix that is slow to write.
  if (matrix.numerators().size() > 1000) return true;
  Output csv;
  write_csv(csv, matrix);
  try {
    return first_matrix(csv.take(), {}) == matrix;
  } catch (const Refusal& refusal) {
    // 1e-1000/1e1000 is within the limits, but not once it is written out.
    return std::string_view(refusal.what()).find("digits") != std::string_view::npos;
  }
}

}  // namespace hopcube::testing
