// The semidefinite relaxation of a subproblem, solved roughly. No answer rests on how well.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "minima/subproblem.hpp"

namespace hopcube::minima {

/// Scratch space for one thread.
class Relaxation {
 public:
  /// Starts from the subproblem's vectors and cuts, and improves both.
  void solve(Subproblem& subproblem, int sweeps);

  /// Gives a solved subproblem triangle cuts, unless they leave more than half of its gap to
  /// `bound`. Only a much narrower gap repays what they add to each node.
  void try_cuts(Subproblem& subproblem, double bound);

  /// The subproblem's weights less its cuts, each rounded once. The energy that they give a state
  /// is at most its own plus `lift`.
  const FloatSquare& weights() const { return weights_; }
  double lift() const { return lift_; }
  /// A diagonal that makes the weights nearly positive semidefinite.
  std::span<const float> duals() const { return duals_; }
  /// About how far the relaxation's energy lies below `bound`.
  double gap(double bound) const;

 private:
  void load(const Subproblem& subproblem);
  void mix(Subproblem& subproblem, int sweeps);
  void tighten(Subproblem& subproblem, int rounds);

  FloatSquare weights_;
  double lift_ = 0;
  std::vector<float> duals_;
  std::vector<std::int64_t> exact_;
  CutFinder finder_;
};

}  // namespace hopcube::minima
