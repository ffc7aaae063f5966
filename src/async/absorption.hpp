#pragma once

#include "hopcube/async/state_set.hpp"

namespace hopcube::async {

/// Where a uniform start ends under uniformly random updates.
struct Absorption {
  /// By state: the chance of first meeting an attractor there. Meaningless at other states.
  ZeroedArray<double> mass;
  /// A bound on the error of a sum of masses over any whole attractor.
  double error = 0;
};

/// `recurrent` holds the states of all attractors. Takes 8 bytes a state, or 48 if they drain
/// slowly; `held` is the number of bytes that the caller has in use.
Absorption absorb(const Stepper& stepper, const StateSet& recurrent, double tolerance, double held,
                  const Resources& resources);

}  // namespace hopcube::async
