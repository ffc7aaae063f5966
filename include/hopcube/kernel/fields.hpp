// Exact values at states of up to 64 parts, from tables of partial sums.
#pragma once

#include <cstddef>
#include <variant>
#include <vector>

#include "hopcube/kernel/gates.hpp"
#include "hopcube/model/int256.hpp"

namespace hopcube {

/// An affine form, evaluated exactly with one look-up for every four parts.
class FormTable {
 public:
  FormTable() = default;
  /// Takes the narrowest of three types in which hundreds of values of this many bits can be added,
  /// or of the form's own if those are more.
  explicit FormTable(const AffineForm& form, std::size_t least_bits = 0);

  /// About 4 ns in 128 bits.
  int sign(StateIndex state) const;

 private:
  friend class Fields;

  std::variant<std::vector<Int128>, std::vector<Int256>, std::vector<Integer>> sums_;
};

/// The fields of a network, and what follows from them. Values are numerators over the network's
/// denominator.
class Fields {
 public:
  explicit Fields(const Network& network);

  int sign(std::size_t part, StateIndex state) const { return fields_[part].sign(state); }

  /// Those of the given parts whose field is exactly zero.
  StateIndex ties(StateIndex state, StateIndex parts = ~StateIndex{0}) const;

  /// E_S = -Re(s* M s - 2 s* T).
  Integer energy(StateIndex state) const;

 private:
  /// All in one type.
  std::vector<FormTable> fields_;
  /// Re(s* T).
  FormTable threshold_term_;
  int low_value_;
};

}  // namespace hopcube
