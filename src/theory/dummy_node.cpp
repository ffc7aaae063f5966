#include "hopcube/theory/dummy_node.hpp"

#include <algorithm>
#include <utility>

namespace hopcube {

Network with_dummy_node(const Network& network, bool anti) {
  const std::size_t n = network.neurons();
  // Over twice the denominator, the column is -T / (1+i) = -T (1-i) / 2, or just -T.
  const Gaussian two{2, 0};
  const Gaussian factor = network.alphabet() == Alphabet::complex ? Gaussian{-1, 1} : -two;
  std::vector<Gaussian> entries((n + 1) * (n + 1));
  Integer k = network.denominator();
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < n; ++j) entries[i * (n + 1) + j] = two * network.weight(i, j);
    const Gaussian& threshold = network.threshold(i);
    entries[i * (n + 1) + n] = factor * threshold;
    entries[n * (n + 1) + i] = conj(factor * threshold);
    k += abs(threshold.re) + abs(threshold.im);
  }
  entries.back() = {anti ? -2 * k : 2 * k, 0};

  std::vector<std::string> names = network.names();
  if (!names.empty()) {
    std::string name = "dummy";
    while (std::ranges::count(names, name) > 0) name += '_';
    names.push_back(name);
  }
  return Network({n + 1, n + 1, std::move(entries), 2 * network.denominator()}, {},
                 network.alphabet(), std::move(names));
}

}  // namespace hopcube
