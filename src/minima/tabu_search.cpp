#include "minima/tabu_search.hpp"

#include <limits>
#include <random>

namespace hopcube::minima {
namespace {

/// The signs of the groups with their fields, and the energy counted from all signs +1.
struct Walker {
  explicit Walker(const Subproblem& walked)
      : subproblem(walked), signs(walked.groups(), 1), fields(walked.groups()) {
    for (std::size_t group = 0; group < signs.size(); ++group) {
      for (const std::int32_t weight : subproblem.weights(group)) fields[group] += weight;
    }
  }

  std::int64_t change(std::size_t group) const {
    return std::int64_t{-2} * signs[group] * fields[group];
  }

  void flip(std::size_t group) {
    energy += change(group);
    signs[group] = -signs[group];
    const std::int32_t twice = 2 * signs[group];
    const auto row = subproblem.weights(group);
    for (std::size_t k = 0; k < row.size(); ++k) fields[k] += twice * row[k];
  }

  const Subproblem& subproblem;
  std::vector<std::int32_t> signs;
  std::vector<std::int32_t> fields;
  std::int64_t energy = 0;
};

}  // namespace

Spins tabu_search(const Subproblem& subproblem) {
  const std::size_t m = subproblem.groups();
  std::minstd_rand random;
  Walker walker(subproblem);
  std::vector<std::int32_t> best_signs = walker.signs;
  std::int64_t best_energy = 0;
  std::vector<std::size_t> free_at(m);
  // The effort grows with the size, as the exact search's does.
  const std::size_t moves = m + std::min<std::size_t>(m * m * m / 32, 100'000);
  for (std::size_t move = 1; move <= moves; ++move) {
    if (move % (20 * m) == 0) {
      for (std::size_t kick = 0; kick < m / 2; ++kick) walker.flip(random() % m);
    }
    std::size_t chosen = random() % m;
    std::int64_t least = std::numeric_limits<std::int64_t>::max();
    for (std::size_t group = 0; group < m; ++group) {
      const std::int64_t change = walker.change(group);
      if (change < least && (free_at[group] <= move || walker.energy + change < best_energy)) {
        least = change;
        chosen = group;
      }
    }
    walker.flip(chosen);
    free_at[chosen] = move + 2 + m / 20 + random() % (2 + m / 8);
    if (walker.energy < best_energy) {
      best_energy = walker.energy;
      best_signs = walker.signs;
    }
  }
  std::vector<std::uint16_t> negative;
  for (std::size_t group = 0; group < m; ++group) {
    if (best_signs[group] < 0) negative.push_back(static_cast<std::uint16_t>(group));
  }
  return subproblem.state(negative);
}

}  // namespace hopcube::minima
