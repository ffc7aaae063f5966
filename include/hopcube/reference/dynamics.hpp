// The textbook update in exact complex arithmetic. It shares nothing with the kernel, not even
// `Rule::next_part`, so that each can check the other. Slow by design.
#pragma once

#include <vector>

#include "hopcube/model/network.hpp"
#include "hopcube/model/rule.hpp"

namespace hopcube::reference {

/// The state as a vector of numbers.
std::vector<Gaussian> values(const Network& network, const State& state);

/// h = M s - T, as numerators over the network's denominator.
std::vector<Gaussian> field(const Network& network, const State& state);

/// E_S = -Re(s* M s - 2 s* T).
Rational energy(const Network& network, const State& state);

struct Step {
  State next;
  /// Whether a part that was updated met a field of exactly zero.
  bool tied = false;
};

/// Updates the neurons of one block at once.
Step update(const Network& network, const Rule& rule, const State& state, const Block& block);

/// One parallel step or serial sweep.
Step step(const Network& network, const Rule& rule, const State& state);

}  // namespace hopcube::reference
