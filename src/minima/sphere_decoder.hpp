// Lists every state of a subproblem below a bound, or says how to split it.
//
// For any diagonal D that makes W + D = R'R, twice the energy of signs s is |R s|^2 - trace D. With
// R triangular, the first k signs fix k terms of that sum of squares, which bounds all their
// completions: the sphere decoder of Fincke and Pohst. The semidefinite relaxation gives a D of
// nearly the least trace, but no answer rests on how good it is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "hopcube/kernel/bounds.hpp"

#include "minima/relaxation.hpp"

namespace hopcube::minima {

struct Branching {
  std::size_t a = 0;
  std::size_t b = 0;
  /// Which of the two merges the relaxation leans to.
  bool opposite = false;
};

/// Scratch space for one thread.
class SphereDecoder {
 public:
  /// Keeps within about this much memory, or a few megabytes if that is more.
  explicit SphereDecoder(double bytes);

  /// The subproblem must be solved here first.
  Relaxation& relaxation() { return relaxation_; }

  /// Fills `states` with every state whose rounded energy is at most `bound`, and perhaps a few
  /// more. Gives up, with false, once that promises to cost more than splitting the subproblem.
  bool decode(const Subproblem& subproblem, double bound, std::vector<Spins>& states);

  /// Requires at least two groups.
  Branching branching(const Subproblem& subproblem) const;

 private:
  /// Factors with D near `excess` times the duals.
  FactorNorms factor(float excess, float floor);
  bool list_within(const Subproblem& subproblem, float radius, std::vector<Spins>& states);

  Relaxation relaxation_;
  double widest_under_cuts_;
  FloatSquare factor_;
  /// The groups in the order in which their signs are chosen.
  std::vector<std::uint16_t> order_;
  Frontier frontier_;
  Frontier next_;
  std::vector<std::uint16_t> negative_;
};

}  // namespace hopcube::minima
