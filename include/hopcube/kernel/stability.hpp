// One step of the search for states in which every spin agrees with its field.
//
// A spin that has been given a sign makes a linear condition on the free spins. The step tests each
// condition alone, and then their sum weighted by how far each is from holding: a surrogate
// constraint, which rules out a branch some ten spins before any single condition does.
#pragma once

#include <array>
#include <cstddef>

#include "hopcube/kernel/bounds.hpp"

namespace hopcube {

constexpr std::size_t max_stability_spins = 512;

/// A number for each spin, and zeros after them.
struct alignas(64) SpinValues : std::array<float, max_stability_spins> {};

/// Spin i may be +1 if the sum of rows[i][j] s(j) and its bias is at least `need_high[i]`, and -1
/// if minus that sum is at least `need_low[i]`. The diagonal is zero, as is all padding.
struct StabilityConditions {
  SpinValues need_high{};
  SpinValues need_low{};
  FloatSquare rows;
  FloatSquare columns;
  /// Whether the rows share a few directions, so that a second surrogate is worth its cost.
  bool correlated = false;
};

/// Signs for some of the spins.
struct PartialState {
  /// ±1, or 0 for a free spin.
  SpinValues signs{};
  /// From the bias and the spins with a sign.
  SpinValues fields{};
  /// The most that the free spins can add to a field.
  SpinValues reach{};
};

struct NextChoice {
  /// No completion meets the conditions.
  bool dead = false;
  /// None does unless `spin` takes `sign`.
  bool forced = false;
  float sign = 1;
  /// The free spin to decide next, if any is left.
  std::size_t spin = 0;
};

/// Makes `child` from `parent` by giving a free spin a sign, and looks ahead.
NextChoice assign_spin(const StabilityConditions& conditions, const PartialState& parent,
                       std::size_t spin, float sign, PartialState& child);

}  // namespace hopcube
