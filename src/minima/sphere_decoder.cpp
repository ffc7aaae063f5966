#include "minima/sphere_decoder.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace hopcube::minima {
namespace {

static_assert(max_search_parts < Frontier::max_spins);

/// The relaxation's diagonal makes W + D singular at best. At 0.98 of it the tree was ten times
/// larger, and a little more than all of it costs the decoder next to nothing.
constexpr float dual_excess = 1.02F;

/// A smaller pivot takes more from the diagonal above it than it saves.
constexpr float pivot_floor = 0.5F;

/// Decoding this wide costs a few relaxations. A third of it, or three times it, loses about 15%.
constexpr double widest_frontier = 8000;

/// A number that |R s|^2 stays below whenever the energy of s is at most `bound`.
///
/// With u = 2^-24 and S = `norms.spread`, which is at least s'|R'||R|s, rounding costs at most
/// (m + 6) u S in the factor and (m + 7) u S in its trace, so `roundings` must be 2 m. If |R s|^2
/// is computed as well, its entries cost 2 m u S and their sum (m + 1) u S, and it must be 6 m. The
/// rest covers second-order terms, the radius as a float, and underflow.
double safe_radius(double bound, const FactorNorms& norms, std::size_t roundings) {
  const double margin = static_cast<double>(roundings + 32) * 0x1p-24 * norms.spread + 0x1p-10;
  return 2 * bound + norms.trace + margin;
}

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
}

FactorNorms SphereDecoder::factor(float excess, float floor) {
  const std::size_t m = order_.size();
  factor_.resize(m);
  for (std::size_t k = 0; k < m; ++k) {
    const float* const source = weights_[order_[k]];
    float* const row = factor_[k];
    for (std::size_t j = 0; j < k; ++j) row[j] = source[order_[j]];
    row[k] = duals_[order_[k]] * excess;
  }
  const FactorNorms norms = factor_with_shifts(factor_, floor);
  if (norms.spread < 0x1p100) return norms;
  factor_.clear();  // after an overflow: a factor that rules nothing out
  return {std::numeric_limits<double>::infinity(), 0};
}

bool SphereDecoder::decode(const Subproblem& subproblem, double bound, std::vector<Spins>& states) {
  states.clear();
  const std::size_t m = subproblem.groups();
  const double radius = safe_radius(bound, factor(dual_excess, pivot_floor), 6 * m);
  if (list_within(subproblem, static_cast<float>(radius), states)) return true;
  // Where the relaxation alone would close the node, as with equal weights, try less excess.
  const double trace = std::reduce(duals_.begin(), duals_.end(), 0.0);
  const double gap = -2 * bound - trace;
  if (gap <= 0) return false;
  return safe_radius(bound, factor(static_cast<float>(1 + gap / 2 / (trace + 1)), 0), 2 * m) < 0;
}

bool SphereDecoder::list_within(const Subproblem& subproblem, float radius,
                                std::vector<Spins>& states) {
  const std::size_t m = subproblem.groups();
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
  // On a lattice or a ring it grows along its edges, since a distant merge simplifies nothing.
  const float* const row = weights_[best.a];
  const auto m = static_cast<std::ptrdiff_t>(order_.size());
  const bool sparse = 8 * (m - std::count(row, row + m, 0.0F)) < m;
  float best_score = -1;
  for (std::size_t k = 1; k < order_.size(); ++k) {
    const float* const v = vector(order_[k]);
    const float cosine = std::transform_reduce(v, v + relaxation_rank, vector(best.a), 0.0F);
    const float score =
        duals_[order_[k]] * (1 - 0.3F * std::abs(cosine)) + (sparse ? std::abs(row[order_[k]]) : 0);
    if (score <= best_score) continue;
    best_score = score;
    best.b = order_[k];
    best.opposite = cosine < 0;
  }
  return best;
}

}  // namespace hopcube::minima
