#include "support/networks.hpp"

#include <numeric>
#include <utility>

namespace hopcube::testing {
namespace {

Integer up_to(Random& random, long long bound) {
  return static_cast<long long>(random() % static_cast<std::uint64_t>(2 * bound + 1)) - bound;
}

Integer random_weight(Random& random, Weights weights) {
  if (weights == Weights::ternary) return up_to(random, 1);
  if (weights == Weights::five_digits) return up_to(random, 30'000);
  if (weights == Weights::full_precision) return up_to(random, 100'000'000'000'000'000);
  if (weights == Weights::huge_and_tiny || weights == Weights::astronomical) {
    const Integer huge = pow(Integer(10), weights == Weights::astronomical ? 80 : 19);
    const Integer large = huge * up_to(random, 1);
    return large + up_to(random, 1);
  }
  if (weights == Weights::scattered) {
    const Integer scale = pow(Integer(10), random() % 43);
    return scale * up_to(random, 999);
  }
  if (weights == Weights::near_multiples) {
    const Integer multiple = up_to(random, 5) * 7'205'759'403'792'794;
    return multiple + up_to(random, 4);
  }
  return up_to(random, 9);
}

}  // namespace

Matrix real_matrix(const std::vector<std::vector<long long>>& rows, long long denominator) {
  std::vector<Gaussian> entries;
  for (const auto& row : rows) {
    for (const long long value : row) entries.push_back({value, 0});
  }
  return {rows.size(), rows.front().size(), entries, denominator};
}

Network random_network(Random& random, std::size_t neurons, Alphabet alphabet, Weights weights,
                       bool thresholds) {
  const auto draw = [&](std::size_t count) {
    std::vector<Gaussian> entries(count);
    for (Gaussian& entry : entries) {
      entry.re = random_weight(random, weights);
      if (alphabet == Alphabet::complex) entry.im = random_weight(random, weights);
    }
    return entries;
  };
  std::vector<Gaussian> entries = draw(neurons * neurons);
  if (weights == Weights::strong_diagonal) {
    for (std::size_t i = 0; i < neurons; ++i) entries[i * neurons + i].re += 5 * neurons;
  }
  const Matrix threshold = thresholds ? Matrix(neurons, 1, draw(neurons), 10) : Matrix();
  return Network({neurons, neurons, entries, 10}, threshold, alphabet);
}

Network random_network(Random& random, std::size_t max_parts) {
  const auto alphabet = static_cast<Alphabet>(random() % 3);
  const std::size_t neurons = 1 + random() % (max_parts / parts_per_neuron(alphabet));
  const auto weights = static_cast<Weights>(random() % weight_kinds);
  return random_network(random, neurons, alphabet, weights, random() % 3 == 0);
}

Rule random_rule(Random& random, Mode mode, std::size_t neurons) {
  Rule rule{.mode = mode, .ties = static_cast<Ties>(random() % 3), .anti = random() % 3 == 0};
  if (mode != Mode::serial || random() % 3 == 0) return rule;
  Block shuffled(neurons);
  std::iota(shuffled.begin(), shuffled.end(), 0);
  for (std::size_t i = 1; i < neurons; ++i) std::swap(shuffled[i], shuffled[random() % (i + 1)]);
  const std::uint64_t joined_in_ten = random() % 2 == 0 ? 0 : random() % 10;
  for (const std::size_t neuron : shuffled) {
    if (rule.order.empty() || random() % 10 >= joined_in_ten) rule.order.emplace_back();
    rule.order.back().push_back(neuron);
  }
  return rule;
}

}  // namespace hopcube::testing
