#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "hopcube/kernel/stepper.hpp"
#include "hopcube/kernel/symmetry.hpp"

namespace hopcube::space {

/// The dynamics as the census sees them: a map on the numbers below `size()`, here called states.
///
/// Each number is the canonical state of an orbit under the symmetry, with the neurons renumbered
/// in the order that they update. Transients are the same all over an orbit, and a cycle of orbits
/// stands for up to `symmetry().order()` true cycles with equal basins.
class OrbitMap {
 public:
  OrbitMap(const Network& network, const Rule& rule, const Symmetry& symmetry);

  const Stepper& stepper() const { return stepper_; }
  const Symmetry& symmetry() const { return symmetry_; }
  bool is_parallel() const { return stepper_.blocks().size() == 1; }
  std::size_t bits() const { return symmetry_.orbit_bits(); }
  std::uint64_t size() const { return std::uint64_t{1} << bits(); }

  void step(std::span<StateIndex> states) const {
    stepper_.step(states);
    symmetry_.canonicalize(states);
  }

  /// A state with its neurons numbered as the user numbers them.
  StateIndex original(StateIndex state) const;

 private:
  /// The original number of each neuron; empty if that is its own.
  std::vector<std::size_t> neurons_;
  Stepper stepper_;
  Symmetry symmetry_;
};

}  // namespace hopcube::space
