// The constants were tuned on sparse Max-Cut and QUBO forms of 200 to 250 spins.
#include "minima/triangle_cuts.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hopcube::minima {
namespace {

/// For each spin: the weights that are looked at for a violation, and the cuts that are added.
constexpr std::size_t pairs_a_spin = 20;
constexpr std::size_t new_cuts_a_spin = 4;
constexpr float least_violation = 0.05F;

constexpr int sweeps_to_adjust = 15;
/// The penalty on a violation, and the share of it that a multiplier keeps.
constexpr float penalty = 10;
constexpr float kept_share = 0.3F;

/// With rising spins and a first sign of +1.
void normalize(Triangle& triangle) {
  auto& [spins, signs] = triangle;
  for (const std::size_t k : {0, 1, 0}) {
    if (spins[k] < spins[k + 1]) continue;
    std::swap(spins[k], spins[k + 1]);
    std::swap(signs[k], signs[k + 1]);
  }
  if (signs[0] > 0) return;
  for (std::int8_t& sign : signs) sign = static_cast<std::int8_t>(-sign);
}

void join_repeats(std::vector<TriangleCut>& cuts) {
  for (TriangleCut& cut : cuts) normalize(cut.triangle);
  std::ranges::sort(cuts, {}, [](const TriangleCut& cut) {
    const auto& [spins, signs] = cut.triangle;
    const int rest = spins[1] << 16 | spins[2] << 2 | (signs[1] + 1) | (signs[2] + 1) / 2;
    return std::int64_t{spins[0]} << 32 | rest;
  });
  std::size_t kept = 0;
  for (const TriangleCut& cut : cuts) {
    if (kept > 0 && cuts[kept - 1].triangle == cut.triangle) {
      cuts[kept - 1].multiplier += cut.multiplier;
    } else {
      cuts[kept++] = cut;
    }
  }
  cuts.resize(kept);
}

/// A cut's penalty is the lighter, the more cuts pull at its spins and the weaker their fields are.
std::vector<float> penalties_of(std::span<const TriangleCut> cuts, std::span<const float> duals) {
  const float least =
      std::reduce(duals.begin(), duals.end()) / 20 / static_cast<float>(duals.size());
  std::vector<float> give(duals.size());
  for (const TriangleCut& cut : cuts) {
    for (const std::size_t spin : cut.triangle.spins) give[spin] += 1 / (duals[spin] + least);
  }
  std::vector<float> penalties;
  for (const TriangleCut& cut : cuts) {
    const auto [i, j, k] = cut.triangle.spins;
    penalties.push_back(penalty / (give[i] + give[j] + give[k]));
  }
  return penalties;
}

}  // namespace

void merge_cuts(std::vector<TriangleCut>& cuts, std::size_t a, std::size_t b, bool opposite,
                std::size_t last) {
  for (TriangleCut& cut : cuts) {
    auto& [spins, signs] = cut.triangle;
    for (std::size_t k = 0; k < 3; ++k) {
      if (spins[k] == b && opposite) signs[k] = static_cast<std::int8_t>(-signs[k]);
      spins[k] = static_cast<std::uint16_t>(spins[k] == b ? a : spins[k] == last ? b : spins[k]);
    }
  }
  std::erase_if(cuts, [](const TriangleCut& cut) {
    const auto [i, j, k] = cut.triangle.spins;
    return i == j || i == k || j == k;
  });
}

void CutFinder::add_violated(std::vector<TriangleCut>& cuts, const FloatSquare& weights,
                             std::span<const float> vectors) {
  const std::size_t m = weights.size();
  fill_inner_products(vectors, products_);
  std::size_t pairs = 0;
  for (std::size_t i = 0; i < m; ++i) pairs += i - std::count(weights[i], weights[i] + i, 0.0F);

  std::vector<std::pair<Triangle, float>> found;
  for (std::size_t i = 0; i < m; ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (weights[i][j] == 0 || random_() % pairs >= pairs_a_spin * m) continue;
      const auto [triangle, violation] = most_violated(products_, i, j);
      const std::size_t apex = triangle.spins[2];
      if (violation < least_violation || apex == i || apex == j || apex >= m) continue;
      found.emplace_back(triangle, violation * std::abs(weights[i][j]));
    }
  }
  const auto taken = static_cast<std::ptrdiff_t>(std::min(found.size(), new_cuts_a_spin * m));
  std::ranges::nth_element(found, found.begin() + taken, std::greater(),
                           &std::pair<Triangle, float>::second);
  for (const auto& [triangle, score] : std::span(found).first(taken)) cuts.push_back({triangle});
  join_repeats(cuts);
}

void CutFinder::adjust(std::vector<TriangleCut>& cuts, FloatSquare& weights,
                       std::span<float> vectors, std::span<float> duals) {
  const std::vector<float> penalties = penalties_of(cuts, duals);
  std::vector<Triangle> triangles;
  std::vector<float> applied;
  for (const auto& [triangle, multiplier] : cuts) {
    triangles.push_back(triangle);
    applied.push_back(multiplier);
  }
  std::vector<float> violations(cuts.size());
  for (int sweep = 0; sweep < sweeps_to_adjust; ++sweep) {
    measure_violations(triangles, vectors, violations);
    for (std::size_t k = 0; k < cuts.size(); ++k) {
      float& multiplier = cuts[k].multiplier;
      const float push = penalties[k] * violations[k];
      const float wanted = std::max(0.0F, multiplier + push);
      const float more = wanted - std::exchange(applied[k], wanted);
      multiplier = std::max(0.0F, multiplier + kept_share * push);
      for_each_side(triangles[k], [&](std::size_t i, std::size_t j, int sign) {
        weights[j][i] = weights[i][j] -= more * static_cast<float>(sign);
      });
    }
    mix_vectors(weights, vectors, duals);
  }
  std::erase_if(cuts, [](const TriangleCut& cut) { return cut.multiplier == 0; });
}

}  // namespace hopcube::minima
