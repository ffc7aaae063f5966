#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "hopcube/model/matrix.hpp"
#include "hopcube/model/state.hpp"

namespace hopcube {

/// Weights M and thresholds T over an alphabet. The field of a state s is h = M s - T, so M(i, j)
/// is the weight from neuron j to neuron i.
///
/// The accessors return numerators over the one positive `denominator()`, which changes no sign.
class Network {
 public:
  /// `threshold` is a row, a column, or empty for zero. Refuses weights that are not square, a
  /// threshold of the wrong length, and imaginary parts under a real or binary alphabet.
  explicit Network(const Matrix& weights, const Matrix& threshold = {},
                   Alphabet alphabet = Alphabet::complex, std::vector<std::string> names = {});

  Alphabet alphabet() const { return alphabet_; }
  std::size_t neurons() const { return thresholds_.size(); }
  std::size_t parts() const { return neurons() * parts_per_neuron(alphabet_); }
  const Integer& denominator() const { return denominator_; }

  const Gaussian& weight(std::size_t to, std::size_t from) const {
    return weights_[to * neurons() + from];
  }
  const Gaussian& threshold(std::size_t neuron) const { return thresholds_[neuron]; }
  bool has_threshold() const;

  /// The same network as a real one over its parts: a + bi becomes the block [a -b; b a].
  Integer part_weight(std::size_t to, std::size_t from) const;
  const Integer& part_threshold(std::size_t part) const;

  Matrix weight_matrix() const;
  /// A column.
  Matrix threshold_matrix() const;

  /// One name a neuron, or none at all.
  const std::vector<std::string>& names() const { return names_; }
  /// The neuron's name, or else its number counted from 1.
  std::string name(std::size_t neuron) const;

 private:
  Alphabet alphabet_;
  Integer denominator_;
  std::vector<Gaussian> weights_;
  std::vector<Gaussian> thresholds_;
  std::vector<std::string> names_;
};

}  // namespace hopcube
