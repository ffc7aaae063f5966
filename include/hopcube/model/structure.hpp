#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "hopcube/model/names.hpp"
#include "hopcube/model/network.hpp"

namespace hopcube {

/// M* = M; M* = -M; M = A + iA^T; M = A - iA^T; constant diagonals.
enum class Structure {
  hermitian,
  skew_hermitian,
  braided_hermitian,
  braided_skew_hermitian,
  toeplitz
};

constexpr std::array<std::string_view, 5> names_of(Structure) {
  return {"hermitian", "skew-hermitian", "braided-hermitian", "braided-skew-hermitian", "toeplitz"};
}

/// A place in a matrix, counted from 0.
struct Entry {
  std::size_t row;
  std::size_t column;
};

/// What M(j, i) must be when M(i, j) is `weight`, under any structure but Toeplitz.
Gaussian mirrored(const Gaussian& weight, Structure structure);

/// The first weight, row by row, that differs from what an earlier one (or, on the diagonal, the
/// weight itself) makes it under the structure.
std::optional<Entry> first_violation(const Network& network, Structure structure);

/// Every structure that the weights have exactly.
std::vector<Structure> structures_of(const Network& network);
std::vector<std::string_view> structure_names(const Network& network);

/// "hermitian, toeplitz" or "unstructured".
std::string structure_words(const Network& network);

}  // namespace hopcube
