#include "enumeration.hpp"

#include "hopcube/reference/dynamics.hpp"

namespace hopcube::testing {

std::vector<Rational> all_values(const Network& network) {
  std::vector<Rational> values;
  for (StateIndex index = 0; index < StateIndex{1} << network.parts(); ++index) {
    const Rational energy = reference::energy(network, to_state(index, network.parts()));
    values.push_back({-energy.numerator, energy.denominator});
  }
  return values;
}

std::map<Rational, std::vector<State>> states_by_value(const std::vector<Rational>& values,
                                                       std::size_t parts) {
  std::map<Rational, std::vector<State>> states;
  for (StateIndex index = 0; index < values.size(); ++index) {
    states[values[index]].push_back(to_state(index, parts));
  }
  return states;
}

Network random_form(Random& random, std::size_t max_parts) {
  const Network network = random_network(random, max_parts);
  const Matrix weights = network.weight_matrix();
  std::vector<Gaussian> entries(weights.numerators().begin(), weights.numerators().end());
  const Gaussian first = entries.front();
  const auto style = random() % 4;
  for (Gaussian& entry : entries) {
    if (style >= 2 && random() % 8 != 0) entry = style == 2 ? Gaussian{} : first;
  }
  return Network({weights.rows(), weights.rows(), entries, weights.denominator()},
                 network.threshold_matrix(), network.alphabet());
}

Network uniform_network(std::size_t neurons, long long weight) {
  return Network(real_matrix({neurons, std::vector<long long>(neurons, weight)}), {},
                 Alphabet::real);
}

}  // namespace hopcube::testing
