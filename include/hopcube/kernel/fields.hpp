// Exact values at states of up to 64 parts, from tables of partial sums.
#pragma once

#include <cstddef>
#include <vector>

#include "hopcube/kernel/gates.hpp"

namespace hopcube {

__extension__ using Int128 = __int128;

/// An affine form, evaluated exactly with one look-up for every four parts.
class FormTable {
 public:
  FormTable() = default;
  explicit FormTable(const AffineForm& form);

  /// Whether values fit in 118 bits, which leaves room to add hundreds of them in an Int128.
  bool is_narrow() const { return wide_.empty(); }

  /// Requires `is_narrow`. About 4 ns.
  Int128 narrow_value(StateIndex state) const { return sum(narrow_, state); }
  Integer value(StateIndex state) const;
  int sign(StateIndex state) const;

 private:
  template <class Number>
  static Number sum(const std::vector<Number>& table, StateIndex state) {
    Number total = 0;
    for (std::size_t at = 0; at < table.size(); at += 16, state >>= 4) {
      total += table[at + state % 16];
    }
    return total;
  }

  std::vector<Int128> narrow_;
  std::vector<Integer> wide_;
};

/// The fields of a network, and what follows from them. Values are numerators over the network's
/// denominator.
class Fields {
 public:
  explicit Fields(const Network& network);

  const FormTable& of_part(std::size_t part) const { return fields_[part]; }

  /// Those of the given parts whose field is exactly zero.
  StateIndex ties(StateIndex state, StateIndex parts = ~StateIndex{0}) const;

  /// E_S = -Re(s* M s - 2 s* T).
  Integer energy(StateIndex state) const;

 private:
  std::vector<FormTable> fields_;
  /// Re(s* T).
  FormTable threshold_term_;
  int low_value_;
  bool narrow_;
};

}  // namespace hopcube
