#pragma once

#include <vector>

#include "hopcube/kernel/fields.hpp"
#include "hopcube/kernel/stepper.hpp"
#include "hopcube/space/census.hpp"

namespace hopcube {

struct Cycle {
  /// In the order visited, from the smallest.
  std::vector<StateIndex> states;
  /// Whether some update on the way round meets a tie.
  bool tied = false;
  /// The lowest E_S among the states.
  Rational energy;
};

/// Spells out the cycles of a census, which itself keeps one state of each.
class Cycles {
 public:
  Cycles(const Network& network, const Rule& rule);

  const Stepper& stepper() const { return stepper_; }

  Cycle of(const Attractor& attractor) const;

  std::vector<StateIndex> states(const Attractor& attractor) const;

  /// Whether the step from `state` meets a tie: in a sweep, at a neuron when its turn comes.
  bool meets_tie(StateIndex state) const;

  /// E_S.
  Rational energy(StateIndex state) const { return {fields_.energy(state), denominator_}; }

 private:
  Stepper stepper_;
  Fields fields_;
  Integer denominator_;
};

}  // namespace hopcube
