#include "hopcube/kernel/gates.hpp"

#include "kernel/narrow_gate.hpp"

namespace hopcube {

Integer AffineForm::range() const {
  Integer highest = bias;
  Integer lowest = bias;
  for (const Integer& weight : weights) (weight.sign() > 0 ? highest : lowest) += weight;
  lowest.backend().negate();
  return highest > lowest ? highest : lowest;
}

AffineForm field_form(const Network& network, std::size_t part) {
  AffineForm form{-network.part_threshold(part), {}};
  form.weights.reserve(network.parts());
  for (std::size_t from = 0; from < network.parts(); ++from) {
    Integer& weight = form.weights.emplace_back(network.part_weight(part, from));
    if (network.alphabet() != Alphabet::binary) {  // a part is 2 * bit - 1
      form.bias -= weight;
      weight += weight;
    }
  }
  return form;
}

AffineForm gate_form(const Network& network, const Rule& rule, std::size_t part) {
  AffineForm form = field_form(network, part);
  Integer divisor = abs(form.bias);
  for (const Integer& weight : form.weights) {
    if (divisor == 1) break;
    // Most weights change nothing, which a division shows far sooner than a gcd.
    const Integer rest = divisor.is_zero() ? weight : weight % divisor;
    if (!rest.is_zero()) divisor = gcd(divisor, rest);
  }
  if (divisor.is_zero()) divisor = 1;
  if (rule.anti) divisor.backend().negate();
  if (divisor != 1) {
    form.bias /= divisor;
    for (Integer& weight : form.weights) weight /= divisor;
  }
  // The form is an integer, so taking 1 from it changes the outcome of a tie and nothing else.
  const int tie_from_low = rule.next_part(0, false) ? 0 : -1;
  const int tie_from_high = rule.next_part(0, true) ? 0 : -1;
  form.bias += tie_from_low;
  form.weights[part] += tie_from_high - tie_from_low;
  // The few states of a small network cost less than narrowing does.
  if (network.parts() <= 8) return form;
  return narrow_gate(std::move(form));
}

}  // namespace hopcube
