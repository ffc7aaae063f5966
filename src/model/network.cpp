#include "hopcube/model/network.hpp"

#include <algorithm>
#include <utility>

#include "hopcube/model/names.hpp"
#include "hopcube/model/refusal.hpp"

namespace hopcube {
namespace {

void check_shapes(const Matrix& weights, const Matrix& threshold) {
  const std::size_t n = weights.rows();
  if (n == 0 || weights.columns() != n) {
    throw Refusal("the weights must form a square matrix, not {} x {}", n, weights.columns());
  }
  const bool is_vector = threshold.rows() == 1 || threshold.columns() == 1;
  if (!threshold.numerators().empty() && (!is_vector || threshold.numerators().size() != n)) {
    throw Refusal("the threshold must be a row or a column of {} values, not {} x {}", n,
                  threshold.rows(), threshold.columns());
  }
}

void check_real(const Matrix& matrix, std::string_view what, Alphabet alphabet) {
  for (std::size_t k = 0; const Gaussian& entry : matrix.numerators()) {
    if (!entry.im.is_zero()) {
      throw Refusal(
          "row {}, column {} of the {} is {}, but {} states need real values; use --states complex",
          k / matrix.columns() + 1, k % matrix.columns() + 1, what,
          to_string(entry, matrix.denominator()), to_name(alphabet));
    }
    ++k;
  }
}

std::vector<Gaussian> numerators_over(const Matrix& matrix, const Integer& denominator) {
  std::vector<Gaussian> entries(matrix.numerators().begin(), matrix.numerators().end());
  if (denominator != matrix.denominator()) {
    const Integer factor = denominator / matrix.denominator();
    for (Gaussian& entry : entries) entry = {entry.re * factor, entry.im * factor};
  }
  return entries;
}

}  // namespace

Network::Network(const Matrix& weights, const Matrix& threshold, Alphabet alphabet,
                 std::vector<std::string> names)
    : alphabet_(alphabet),
      denominator_(lcm(weights.denominator(), threshold.denominator())),
      weights_(numerators_over(weights, denominator_)),
      thresholds_(numerators_over(threshold, denominator_)),
      names_(std::move(names)) {
  check_shapes(weights, threshold);
  if (alphabet != Alphabet::complex) {
    check_real(weights, "weights", alphabet);
    check_real(threshold, "threshold", alphabet);
  }
  thresholds_.resize(weights.rows());
  if (!names_.empty() && names_.size() != neurons()) {
    throw Refusal("there are {} names for {} neurons", names_.size(), neurons());
  }
}

bool Network::has_threshold() const {
  return !std::all_of(thresholds_.begin(), thresholds_.end(),
                      [](const Gaussian& t) { return t.is_zero(); });
}

Integer Network::part_weight(std::size_t to, std::size_t from) const {
  if (alphabet_ != Alphabet::complex) return weight(to, from).re;
  const Gaussian& w = weight(to / 2, from / 2);
  if (to % 2 == from % 2) return w.re;
  return to % 2 == 1 ? w.im : -w.im;
}

const Integer& Network::part_threshold(std::size_t part) const {
  if (alphabet_ != Alphabet::complex) return thresholds_[part].re;
  return part % 2 == 0 ? thresholds_[part / 2].re : thresholds_[part / 2].im;
}

Matrix Network::weight_matrix() const { return {neurons(), neurons(), weights_, denominator_}; }

Matrix Network::threshold_matrix() const { return {neurons(), 1, thresholds_, denominator_}; }

std::string Network::name(std::size_t neuron) const {
  return names_.empty() ? std::to_string(neuron + 1) : names_[neuron];
}

}  // namespace hopcube
