#include "minima/sphere_decoder.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hopcube::minima {
namespace {

static_assert(max_search_parts < Frontier::max_spins);

/// The relaxation's diagonal makes W + D singular at best. At 0.98 of it the tree was ten times
/// larger, and a little more than all of it costs the decoder next to nothing.
constexpr float dual_excess = 1.02F;

/// Decoding this wide costs a few relaxations. Halving or doubling it loses about 10%.
constexpr double widest_frontier = 3000;

/// Whether a frontier that goes on growing at its last rate will soon be too wide to be worth it.
bool too_wide(std::size_t before, std::size_t now, std::size_t levels_left) {
  if (now < 128) return false;
  const double growth = std::max(1.0, static_cast<double>(now) / static_cast<double>(before));
  const double horizon = static_cast<double>(std::min<std::size_t>(levels_left, 4));
  return static_cast<double>(now) * std::pow(growth, horizon) > widest_frontier;
}

}  // namespace

void SphereDecoder::relax(Subproblem& subproblem, int sweeps) {
  const std::size_t m = subproblem.groups();
  weights_.resize(m);
  for (std::size_t group = 0; group < m; ++group) {
    const auto row = subproblem.weights(group);
    std::copy(row.begin(), row.end(), weights_[group]);
  }
  duals_.resize(m);
  for (int sweep = 0; sweep < sweeps; ++sweep) mix_vectors(weights_, subproblem.vectors(), duals_);

  // The groups that cost most to get wrong are decided first.
  order_.resize(m);
  std::iota(order_.begin(), order_.end(), 0);
  std::sort(order_.begin(), order_.end(), [&](auto a, auto b) { return duals_[a] > duals_[b]; });
  factor_.resize(m);
  for (std::size_t k = 0; k < m; ++k) {
    const float* const source = weights_[order_[k]];
    float* const row = factor_[k];
    for (std::size_t j = 0; j < k; ++j) row[j] = source[order_[j]];
    row[k] = duals_[order_[k]] * dual_excess;
  }
  norms_ = factor_with_shifts(factor_);
}

bool SphereDecoder::decode(const Subproblem& subproblem, double bound, std::vector<Spins>& states) {
  const std::size_t m = subproblem.groups();
  // With u = 2^-24 and S = norms_.spread, which is at least s'|R'||R|s, rounding costs at most
  // (m + 5) u S in the factor, (m + 7) u S in its trace, 2 m u S in the entries of R s and
  // (m + 1) u S in the sum of their squares (Higham, Accuracy and Stability, chapters 3 and 10).
  // The rest covers second-order terms, the radius as a float, and underflow.
  const double margin = static_cast<double>(6 * m + 32) * 0x1p-24 * norms_.spread + 0x1p-10;
  const auto radius = static_cast<float>(2 * bound + norms_.trace + margin);
  states.clear();

  // Signs matter only up to a global flip, so the first is +1.
  frontier_.make_room(1, 1);
  frontier_.count = 1;
  frontier_.words[0] = 0;
  frontier_.costs[0] = factor_[0][0] * factor_[0][0];
  for (std::size_t level = 1; level < m && frontier_.count > 0; ++level) {
    extend_frontier(frontier_, factor_[level], level, radius, next_);
    if (too_wide(frontier_.count, next_.count, m - level - 1)) return false;
    std::swap(frontier_, next_);
  }
  for (std::size_t k = 0; k < frontier_.count; ++k) {
    negative_.clear();
    frontier_.for_each_negative(k, m,
                                [&](std::size_t level) { negative_.push_back(order_[level]); });
    states.push_back(subproblem.state(negative_));
  }
  return true;
}

Branching SphereDecoder::branching(Subproblem& subproblem) const {
  const auto vector = [&](std::size_t group) {
    return &subproblem.vectors()[group * relaxation_rank];
  };
  // The heaviest group is merged with another heavy one, on which the relaxation is undecided.
  Branching best{order_[0], order_[1]};
  float best_score = -1;
  for (std::size_t k = 1; k < order_.size(); ++k) {
    const float* const v = vector(order_[k]);
    const float cosine = std::transform_reduce(v, v + relaxation_rank, vector(best.a), 0.0F);
    const float score = duals_[order_[k]] * (1 - 0.3F * std::abs(cosine));
    if (score <= best_score) continue;
    best_score = score;
    best.b = order_[k];
    best.opposite = cosine < 0;
  }
  return best;
}

}  // namespace hopcube::minima
