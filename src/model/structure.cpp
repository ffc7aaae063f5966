#include "hopcube/model/structure.hpp"

#include <cassert>

#include "hopcube/model/names.hpp"

namespace hopcube {

Gaussian mirrored(const Gaussian& weight, Structure structure) {
  assert(structure != Structure::toeplitz);
  if (structure == Structure::hermitian) return {weight.re, -weight.im};
  if (structure == Structure::skew_hermitian) return {-weight.re, weight.im};
  if (structure == Structure::braided_hermitian) return {weight.im, weight.re};
  return {-weight.im, -weight.re};
}

std::optional<Entry> first_violation(const Network& network, Structure structure) {
  const auto violates = [&](std::size_t i, std::size_t j) {
    if (structure == Structure::toeplitz) {
      return i > 0 && j > 0 && network.weight(i, j) != network.weight(i - 1, j - 1);
    }
    return j <= i && network.weight(i, j) != mirrored(network.weight(j, i), structure);
  };
  for (std::size_t i = 0; i < network.neurons(); ++i) {
    for (std::size_t j = 0; j < network.neurons(); ++j) {
      if (violates(i, j)) return Entry{i, j};
    }
  }
  return std::nullopt;
}

std::vector<Structure> structures_of(const Network& network) {
  std::vector<Structure> found;
  for (std::size_t k = 0; k < names_of(Structure{}).size(); ++k) {
    const auto structure = static_cast<Structure>(k);
    if (!first_violation(network, structure)) found.push_back(structure);
  }
  return found;
}

std::vector<std::string_view> structure_names(const Network& network) {
  std::vector<std::string_view> names;
  for (const Structure structure : structures_of(network)) names.push_back(to_name(structure));
  return names;
}

std::string structure_words(const Network& network) {
  const auto names = structure_names(network);
  return names.empty() ? "unstructured" : join_names(names, ", ");
}

}  // namespace hopcube
