#include "hopcube/model/matrix.hpp"

#include <utility>

#include "hopcube/model/refusal.hpp"

namespace hopcube {

Matrix::Matrix(std::size_t rows, std::size_t columns, std::vector<Gaussian> numerators,
               Integer denominator)
    : rows_(rows),
      columns_(columns),
      numerators_(std::move(numerators)),
      denominator_(std::move(denominator)) {
  if (numerators_.size() != rows * columns) {
    throw Refusal("a {} x {} matrix cannot hold {} entries", rows, columns, numerators_.size());
  }
  if (denominator_ <= 0) throw Refusal("the denominator of a matrix must be positive");

  Integer common = denominator_;
  for (const Gaussian& entry : numerators_) {
    if (common == 1) return;
    // Most parts change nothing, which a division shows far sooner than a gcd.
    for (const Integer* part : {&entry.re, &entry.im}) {
      if (const Integer rest = *part % common; !rest.is_zero()) common = gcd(common, rest);
    }
  }
  denominator_ /= common;
  for (Gaussian& entry : numerators_) {
    entry.re /= common;
    entry.im /= common;
  }
}

}  // namespace hopcube
