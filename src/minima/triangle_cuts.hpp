// Triangle inequalities, which tighten the semidefinite bound.
//
// Of three spins, each times a sign, the three products in pairs sum to at least -1. So taking any
// positive multiple of (1 + that sum) from the energy leaves a lower bound on it, and the bound is
// again a quadratic form. Which triangles and multipliers are used decides only the speed.
#pragma once

#include <cstddef>
#include <random>
#include <span>
#include <vector>

#include "hopcube/kernel/triangles.hpp"

namespace hopcube::minima {

struct TriangleCut {
  Triangle triangle;
  float multiplier = 0;
};

/// Calls `visit(i, j, sign)` for the three products in the inequality.
template <class Visit>
void for_each_side(const Triangle& triangle, Visit visit) {
  const auto& [spins, signs] = triangle;
  visit(spins[0], spins[1], signs[0] * signs[1]);
  visit(spins[0], spins[2], signs[0] * signs[2]);
  visit(spins[1], spins[2], signs[1] * signs[2]);
}

/// Follows `Subproblem::merge` of b into a < b, and drops the triangles that it flattens.
void merge_cuts(std::vector<TriangleCut>& cuts, std::size_t a, std::size_t b, bool opposite,
                std::size_t last);

/// Chooses cuts and their multipliers. Scratch space for one thread.
class CutFinder {
 public:
  /// Adds triangles that the vectors violate, above all across heavy weights.
  void add_violated(std::vector<TriangleCut>& cuts, const FloatSquare& weights,
                    std::span<const float> vectors);

  /// Alternates sweeps of the mixing method with steps of the multipliers, on an augmented
  /// Lagrangian, and drops the cuts that end at zero. `weights` must have the cuts taken from them,
  /// and are left unspecified.
  void adjust(std::vector<TriangleCut>& cuts, FloatSquare& weights, std::span<float> vectors,
              std::span<float> duals);

 private:
  FloatSquare products_;
  std::minstd_rand random_;
};

}  // namespace hopcube::minima
