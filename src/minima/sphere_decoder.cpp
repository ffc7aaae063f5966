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
/// Under cuts a relaxation costs about 25 times as much.
constexpr double widest_frontier = 8000;

/// In two frontiers that may double, and as a listed state.
constexpr double bytes_an_assignment = 512;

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
bool too_wide(std::size_t before, std::size_t now, std::size_t levels_left, double widest) {
  if (now < 128) return false;
  const double growth = std::max(1.0, static_cast<double>(now) / static_cast<double>(before));
  const double horizon = static_cast<double>(std::min<std::size_t>(levels_left, 4));
  return static_cast<double>(now) * std::pow(growth, horizon) > widest;
}

}  // namespace

SphereDecoder::SphereDecoder(double bytes)
    : widest_under_cuts_(
          std::clamp(bytes / bytes_an_assignment, widest_frontier, 25 * widest_frontier)) {}

FactorNorms SphereDecoder::factor(float excess, float floor) {
  const std::size_t m = order_.size();
  factor_.resize(m);
  for (std::size_t k = 0; k < m; ++k) {
    const float* const source = relaxation_.weights()[order_[k]];
    float* const row = factor_[k];
    for (std::size_t j = 0; j < k; ++j) row[j] = source[order_[j]];
    row[k] = relaxation_.duals()[order_[k]] * excess;
  }
  const FactorNorms norms = factor_with_shifts(factor_, floor);
  if (norms.spread < 0x1p100) return norms;
  factor_.clear();  // after an overflow: a factor that rules nothing out
  return {std::numeric_limits<double>::infinity(), 0};
}

bool SphereDecoder::decode(const Subproblem& subproblem, double bound, std::vector<Spins>& states) {
  states.clear();
  const std::size_t m = subproblem.groups();
  // The groups that cost most to get wrong are decided first.
  const std::span<const float> duals = relaxation_.duals();
  order_.resize(m);
  std::iota(order_.begin(), order_.end(), 0);
  std::ranges::sort(order_, [&](auto a, auto b) { return duals[a] > duals[b]; });

  const double lifted = bound + relaxation_.lift();
  const double radius = safe_radius(lifted, factor(dual_excess, pivot_floor), 6 * m);
  if (list_within(subproblem, static_cast<float>(radius), states)) return true;
  // Where the relaxation alone would close the node, as with equal weights, try less excess.
  const double trace = std::reduce(duals.begin(), duals.end(), 0.0);
  const double room = -relaxation_.gap(bound);
  if (room <= 0) return false;
  return safe_radius(lifted, factor(static_cast<float>(1 + room / (trace + 1)), 0), 2 * m) < 0;
}

bool SphereDecoder::list_within(const Subproblem& subproblem, float radius,
                                std::vector<Spins>& states) {
  const std::size_t m = subproblem.groups();
  const double widest = subproblem.cuts().empty() ? widest_frontier : widest_under_cuts_;
  // Signs matter only up to a global flip, so the first is +1.
  frontier_.make_room(1, 1);
  frontier_.count = 1;
  frontier_.words[0] = 0;
  frontier_.costs[0] = factor_[0][0] * factor_[0][0];
  for (std::size_t level = 1; level < m && frontier_.count > 0; ++level) {
    extend_frontier(frontier_, factor_[level], level, radius, next_);
    if (too_wide(frontier_.count, next_.count, m - level - 1, widest)) return false;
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

Branching SphereDecoder::branching(const Subproblem& subproblem) const {
  // The heaviest group is merged with another heavy one, on which the relaxation is undecided.
  Branching best{order_[0], order_[1]};
  // On a lattice or a ring it grows along its edges, since a distant merge simplifies nothing.
  const float* const row = relaxation_.weights()[best.a];
  const auto m = static_cast<std::ptrdiff_t>(order_.size());
  const bool sparse = 8 * (m - std::count(row, row + m, 0.0F)) < m;
  const float doubt = subproblem.cuts().empty() ? 0.3F : 0.7F;
  float best_score = -1;
  for (std::size_t k = 1; k < order_.size(); ++k) {
    const std::span<const float> v = subproblem.vector(order_[k]);
    const float cosine =
        std::transform_reduce(v.begin(), v.end(), subproblem.vector(best.a).begin(), 0.0F);
    const float score = relaxation_.duals()[order_[k]] * (1 - doubt * std::abs(cosine)) +
                        (sparse ? std::abs(row[order_[k]]) : 0);
    if (score <= best_score) continue;
    best_score = score;
    best.b = order_[k];
    best.opposite = cosine < 0;
  }
  return best;
}

}  // namespace hopcube::minima
