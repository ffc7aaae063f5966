#include "hopcube/theory/nearest.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/core.h>

namespace hopcube {
namespace {

/// Each diagonal becomes its mean.
Matrix nearest_toeplitz(const Network& network) {
  const std::size_t n = network.neurons();
  Integer scale = 1;
  for (std::size_t length = 2; length <= n; ++length) scale = lcm(scale, Integer(length));
  std::vector<Gaussian> means(2 * n - 1);
  for (std::size_t k = 0; k < n * n; ++k) {
    const std::size_t i = k / n;
    const std::size_t j = k % n;
    const Gaussian share{scale / (n - (std::max(i, j) - std::min(i, j))), 0};
    means[n - 1 + j - i] = means[n - 1 + j - i] + network.weight(i, j) * share;
  }
  std::vector<Gaussian> entries;
  for (std::size_t k = 0; k < n * n; ++k) entries.push_back(means[n - 1 + k % n - k / n]);
  return {n, n, std::move(entries), network.denominator() * scale};
}

/// The mean of the weights and their mirror image.
Matrix nearest_mirrored(const Network& network, Structure structure) {
  const std::size_t n = network.neurons();
  std::vector<Gaussian> entries;
  for (std::size_t k = 0; k < n * n; ++k) {
    entries.push_back(network.weight(k / n, k % n) +
                      mirrored(network.weight(k % n, k / n), structure));
  }
  return {n, n, std::move(entries), network.denominator() * 2};
}

Matrix nearest_weights(const Network& network, Structure structure) {
  return structure == Structure::toeplitz ? nearest_toeplitz(network)
                                          : nearest_mirrored(network, structure);
}

Integer larger_part(const Gaussian& z) { return std::max(abs(z.re), abs(z.im)); }

}  // namespace

Network project(const Network& network, Structure structure) {
  return Network(nearest_weights(network, structure), network.threshold_matrix(),
                 network.alphabet(), network.names());
}

std::optional<std::string> near_miss(const Network& network, Structure structure) {
  const Matrix nearest = nearest_weights(network, structure);
  const std::size_t n = network.neurons();
  // Over the product of the two denominators.
  Integer largest = 0;
  Integer miss = 0;
  std::size_t worst = 0;
  for (std::size_t k = 0; k < n * n; ++k) {
    const Gaussian weight = network.weight(k / n, k % n) * Gaussian{nearest.denominator(), 0};
    const Integer distance =
        larger_part(weight - nearest(k / n, k % n) * Gaussian{network.denominator(), 0});
    largest = std::max(largest, larger_part(weight));
    if (distance > miss) worst = k;
    miss = std::max(miss, distance);
  }
  if (miss.is_zero() || miss * 10'000 > largest) return std::nullopt;
  return fmt::format(
      "M is {0} but for what looks like rounding: M({1},{2}) is off by {3:.2g}, which is {4:.2g} "
      "of "
      "the largest weight; --project {0} checks the nearest {0} matrix",
      to_name(structure), worst / n + 1, worst % n + 1,
      to_double({miss, network.denominator() * nearest.denominator()}), to_double({miss, largest}));
}

}  // namespace hopcube
