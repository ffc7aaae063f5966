// Every alphabet as spins of ±1 with integer weights, which is all that the searches see.
#pragma once

#include <cstddef>
#include <vector>

#include "hopcube/model/network.hpp"

#include "minima/spins.hpp"

namespace hopcube::minima {

/// The field of spin i is bias(i) plus the sum of weight(i, j) s(j). Where the weights are
/// symmetric with a zero diagonal, the *energy* is the sum of weight(i, j) s(i) s(j) over i < j
/// and of bias(i) s(i).
struct SpinSystem {
  std::vector<Integer> weights;
  std::vector<Integer> biases;
  /// Whether spins 2k and 2k + 1 are the parts of one complex neuron.
  bool paired = false;

  std::size_t size() const { return biases.size(); }
  const Integer& weight(std::size_t i, std::size_t j) const { return weights[i * size() + j]; }

  /// The order of the group that keeps the energy and commutes with the fields: 1 with a bias, 4
  /// for the powers of i, and otherwise 2 for the sign. Each orbit has that many states, and
  /// exactly one of them has its first `symmetry() / 2` spins high.
  std::size_t symmetry() const;

  /// Any two energies differ by a multiple of this positive number.
  Integer energy_step() const;
};

/// The states of an orbit in turn.
class Orbits {
 public:
  Orbits(std::size_t spins, std::size_t symmetry)
      : order_(symmetry),
        negated_(symmetry == 4 ? Spins::first(spins).even_spins() : Spins::first(spins)) {}

  std::size_t order() const { return order_; }
  /// Where a set of spins goes under the generator of the group.
  Spins moved(const Spins& set) const { return order_ == 4 ? set.pairs_swapped() : set; }
  Spins next(const Spins& state) const { return moved(state) ^ negated_; }

 private:
  std::size_t order_;
  Spins negated_;
};

/// A network's form as an energy to be minimised.
struct SpinForm {
  /// With `maximize`, the energy falls as the form rises.
  SpinForm(const Network& network, bool maximize);

  Rational value(const Integer& energy) const;

  SpinSystem system;

 private:
  bool negated_;
  Integer constant_;
  Integer denominator_;
};

/// A system whose fields have the signs of the network's.
SpinSystem field_system(const Network& network);

/// Spins that no weight joins to the others.
struct Component {
  /// Rising.
  std::vector<std::size_t> spins;
  SpinSystem system;

  /// A state of the component, in the numbering of the whole.
  Spins embed(const Spins& state) const;
};

std::vector<Component> components_of(const SpinSystem& system);

}  // namespace hopcube::minima
