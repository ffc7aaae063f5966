#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "hopcube/ensemble/pattern.hpp"
#include "hopcube/model/network.hpp"

namespace hopcube {

/// The network whose numerators are `weight(row, column)`, a pair, and `threshold(part)`.
template <class Weight, class Threshold>
Network assemble_network(const Pattern& pattern, std::size_t neurons, Weight weight,
                         Threshold threshold) {
  const Alphabet alphabet = pattern.ensemble().alphabet;
  std::vector<Gaussian> weights;
  std::vector<Gaussian> thresholds;
  weights.reserve(neurons * neurons);
  for (std::size_t i = 0; i < neurons; ++i) {
    for (std::size_t j = 0; j < neurons; ++j) {
      const auto [re, im] = weight(i, j);
      weights.push_back({re, im});
    }
    thresholds.push_back(alphabet == Alphabet::complex
                             ? Gaussian{threshold(2 * i), threshold(2 * i + 1)}
                             : Gaussian{threshold(i), 0});
  }
  return Network({neurons, neurons, std::move(weights), pattern.denominator()},
                 {neurons, 1, std::move(thresholds), pattern.denominator()}, alphabet);
}

}  // namespace hopcube
