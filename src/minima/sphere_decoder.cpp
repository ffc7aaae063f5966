#include "minima/sphere_decoder.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hopcube::minima {
namespace {

/// The signs that fit a lane of the breadth-first search. The few survivors go on depth first.
constexpr std::size_t breadth_first_levels = 32;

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
  const float scale = 1.0F;
  for (std::size_t k = 0; k < m; ++k) {
    const float* const source = weights_[order_[k]];
    float* const row = factor_[k];
    for (std::size_t j = 0; j < k; ++j) row[j] = source[order_[j]];
    row[k] = duals_[order_[k]] * scale;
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
  radius_ = static_cast<float>(2 * bound + norms_.trace + margin);
  states.clear();

  // Signs matter only up to a global flip, so the first is +1.
  frontier_.count = 1;
  frontier_.signs.resize(std::max(frontier_.signs.size(), FloatSquare::padding * 2));
  frontier_.costs.resize(frontier_.signs.size());
  frontier_.signs[0] = 0;
  frontier_.costs[0] = factor_[0][0] * factor_[0][0];
  const std::size_t levels = std::min(m, breadth_first_levels);
  const auto widest = static_cast<std::size_t>(4096);
  for (std::size_t level = 1; level < levels && frontier_.count > 0; ++level) {
    if (frontier_.count > widest) return false;
    extend_frontier(frontier_, factor_[level], level, radius_, next_);
    std::swap(frontier_, next_);
  }

  budget_ = static_cast<std::int64_t>(4096);
  signs_.resize(m);
  for (std::size_t k = 0; k < frontier_.count; ++k) {
    for (std::size_t level = 0; level < levels; ++level) {
      signs_[level] = 1 - 2 * static_cast<float>(frontier_.signs[k] >> level & 1);
    }
    if (!descend(subproblem, levels, frontier_.costs[k], states)) return false;
  }
  return true;
}

bool SphereDecoder::descend(const Subproblem& subproblem, std::size_t level, float cost,
                            std::vector<Spins>& states) {
  if (level == order_.size()) {
    negative_.clear();
    for (std::size_t k = 0; k < level; ++k) {
      if (signs_[k] < 0) negative_.push_back(order_[k]);
    }
    states.push_back(subproblem.state(negative_));
    return true;
  }
  if (--budget_ < 0) return false;
  const float* const row = factor_[level];
  const float sum = std::transform_reduce(row, row + level, signs_.data(), 0.0F);
  for (const float sign : {1.0F, -1.0F}) {
    const float entry = sum + sign * row[level];
    const float longer = cost + entry * entry;
    signs_[level] = sign;
    if (longer <= radius_ && !descend(subproblem, level + 1, longer, states)) return false;
  }
  return true;
}

Branching SphereDecoder::branching(Subproblem& subproblem) const {
  const auto vector = [&](std::size_t group) {
    return &subproblem.vectors()[group * relaxation_rank];
  };
  Branching best{order_[0], order_[1]};
  float best_score = -1;
  for (std::size_t k = 1; k < order_.size(); ++k) {
    const float* const v = vector(order_[k]);
    const float cosine = std::transform_reduce(v, v + relaxation_rank, vector(best.a), 0.0F);
    const float score = duals_[order_[k]] * (1 - 0.5F * std::abs(cosine));
    if (score <= best_score) continue;
    best_score = score;
    best.b = order_[k];
    best.opposite = cosine < 0;
  }
  return best;
}

}  // namespace hopcube::minima
