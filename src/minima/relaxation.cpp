#include "minima/relaxation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hopcube::minima {

void Relaxation::solve(Subproblem& subproblem, int sweeps) {
  load(subproblem);
  mix(subproblem, sweeps);
  if (!subproblem.cuts().empty()) tighten(subproblem, 1);
}

void Relaxation::try_cuts(Subproblem& subproblem, double bound) {
  const double before = gap(bound);
  if (before < std::abs(bound) / 50) return;  // the decoder needs no help
  Subproblem tightened = subproblem;
  tightened.raise_rank();
  mix(tightened, 20);
  tighten(tightened, 20);
  if (gap(bound) < before / 2) subproblem = std::move(tightened);
  solve(subproblem, 1);
}

double Relaxation::gap(double bound) const {
  return bound + lift_ + std::reduce(duals_.begin(), duals_.end(), 0.0) / 2;
}

void Relaxation::load(const Subproblem& subproblem) {
  const std::size_t m = subproblem.groups();
  weights_.resize(m);
  duals_.resize(m);
  lift_ = 0;
  for (std::size_t i = 0; i < m; ++i) std::ranges::copy(subproblem.weights(i), weights_[i]);
  if (subproblem.cuts().empty()) return;

  // Multipliers are cut to fixed point, in which the sums are exact.
  constexpr std::int64_t one = 1 << 12;
  exact_.resize(m * m);
  for (std::size_t i = 0; i < m; ++i) {
    std::ranges::transform(subproblem.weights(i), &exact_[i * m],
                           [](std::int64_t weight) { return weight * one; });
  }
  std::int64_t lift = 0;
  for (const TriangleCut& cut : subproblem.cuts()) {
    const auto multiplier = static_cast<std::int64_t>(std::min(0x1p30F, cut.multiplier) * one);
    lift += multiplier;
    for_each_side(cut.triangle, [&](std::size_t i, std::size_t j, int sign) {
      exact_[j * m + i] = exact_[i * m + j] -= multiplier * sign;
      weights_[j][i] = weights_[i][j] = static_cast<float>(exact_[i * m + j]) / one;
    });
  }
  lift_ = static_cast<double>(lift) / one * (1 + 0x1p-40);
}

void Relaxation::mix(Subproblem& subproblem, int sweeps) {
  for (int sweep = 0; sweep < sweeps; ++sweep) mix_vectors(weights_, subproblem.vectors(), duals_);
}

void Relaxation::tighten(Subproblem& subproblem, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    finder_.add_violated(subproblem.cuts(), weights_, subproblem.vectors());
    finder_.adjust(subproblem.cuts(), weights_, subproblem.vectors(), duals_);
    load(subproblem);
  }
  mix(subproblem, 10);
}

}  // namespace hopcube::minima
