#pragma once

#include <cstddef>
#include <span>

#include "hopcube/model/network.hpp"
#include "hopcube/model/rule.hpp"

namespace hopcube {

/// A group of rotations of the states: the powers of i (order 4), of -1 (order 2), or just 1.
///
/// Each orbit has exactly one *canonical* state, the one whose last neuron is all low, so the
/// canonical states are the indices below 2^`orbit_bits()`.
class Symmetry {
 public:
  Symmetry(std::size_t parts, std::size_t order) : parts_(parts), order_(order) {}

  /// The rotations that commute with every update. That takes T = 0, and either ties that keep
  /// their value or no tie at any state, which is proved here in about 2^(parts/2) steps.
  static Symmetry of(const Network& network, const Rule& rule);

  std::size_t parts() const { return parts_; }
  std::size_t order() const { return order_; }
  std::size_t orbit_bits() const { return parts_ - order_ / 2; }

  /// The state times the group's generator.
  StateIndex rotate(StateIndex state) const;

  /// Replaces each state by the canonical one of its orbit.
  void canonicalize(std::span<StateIndex> states) const;

 private:
  std::size_t parts_;
  std::size_t order_;
};

}  // namespace hopcube
