#include "theory/evaluator.hpp"

#include <bit>

#include "hopcube/reference/dynamics.hpp"

namespace hopcube::theory {

std::size_t field_bits(const Network& network) {
  std::size_t bits = 0;
  const auto widen = [&](const Gaussian& value) {
    bits = std::max({bits, magnitude_bits(value.re), magnitude_bits(value.im)});
  };
  for (std::size_t i = 0; i < network.neurons(); ++i) {
    widen(network.threshold(i));
    for (std::size_t j = 0; j < network.neurons(); ++j) widen(network.weight(i, j));
  }
  return bits + std::bit_width(network.parts() + 1);
}

Field<Integer> ReferenceEvaluator::field(StateIndex state) const {
  const State parts = to_state(state, network_.parts());
  const std::vector<Gaussian> s = reference::values(network_, parts);
  const std::vector<Gaussian> h = reference::field(network_, parts);
  const std::size_t width = parts_per_neuron(network_.alphabet());
  Field<Integer> field{{}, 0, parts.size(), part_value(network_.alphabet(), false), {}, 0};
  field.fill([&](std::size_t p) { return p % width == 0 ? h[p / width].re : h[p / width].im; });
  for (std::size_t i = 0; i < s.size(); ++i) {
    field.threshold_term += (conj(s[i]) * network_.threshold(i)).re;
  }
  return field;
}

Integer ReferenceEvaluator::energy(StateIndex state) const {
  return reference::energy(network_, to_state(state, network_.parts())).numerator;
}

}  // namespace hopcube::theory
