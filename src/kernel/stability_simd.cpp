// The surrogate test of a partial state, a vector of spins at a time.
#include <array>
#include <cmath>
#include <cstdint>

#include "hopcube/kernel/stability.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/stability_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hopcube::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using SpinLanes = hn::CappedTag<float, 8>;

/// A condition counts as falling short until it has this share of its reach to spare.
constexpr float caution = 0.1F;

/// The conditions that take part in the surrogate, each with its multiplier times its spin's sign.
struct Surrogate {
  std::size_t count = 0;
  std::array<std::int32_t, max_stability_spins + 8> spins;
  std::array<float, max_stability_spins + 8> multipliers;
  /// The weighted sum of what the conditions have to spare so far.
  float spare = 0;
};

/// The numbers of the spins in the vector that starts at `first`.
HWY_INLINE auto spin_numbers(std::size_t first) {
  const hn::RebindToSigned<SpinLanes> di;
  return hn::Add(hn::Iota(di, 0), hn::Set(di, static_cast<std::int32_t>(first)));
}

/// Makes the child and weighs each condition by its shortfall. False if one fails on its own.
HWY_INLINE bool apply_sign(const StabilityConditions& conditions, const PartialState& parent,
                           std::size_t spin, float sign, PartialState& child,
                           Surrogate& surrogate) {
  const SpinLanes d;
  const hn::RebindToSigned<SpinLanes> di;
  const auto zero = hn::Zero(d);
  const std::size_t n = conditions.rows.size();
  const float* const column = conditions.columns[spin];
  auto spare = zero, worst = zero;
  std::size_t count = 0;
  for (std::size_t i = 0; i < n; i += hn::Lanes(d)) {
    const auto weights = hn::LoadU(d, column + i);
    const auto here = hn::Eq(spin_numbers(i), hn::Set(di, static_cast<std::int32_t>(spin)));
    const auto signs =
        hn::IfThenElse(hn::RebindMask(d, here), hn::Set(d, sign), hn::LoadU(d, &parent.signs[i]));
    const auto fields = hn::MulAdd(weights, hn::Set(d, sign), hn::LoadU(d, &parent.fields[i]));
    const auto reach = hn::Sub(hn::LoadU(d, &parent.reach[i]), hn::Abs(weights));
    hn::StoreU(signs, d, &child.signs[i]);
    hn::StoreU(fields, d, &child.fields[i]);
    hn::StoreU(reach, d, &child.reach[i]);

    const auto high = hn::Sub(fields, hn::LoadU(d, &conditions.need_high[i]));
    const auto low = hn::Sub(hn::Neg(fields), hn::LoadU(d, &conditions.need_low[i]));
    const auto free = hn::Eq(signs, zero);
    const auto margin =
        hn::IfThenElse(free, hn::Max(high, low), hn::IfThenElse(hn::Gt(signs, zero), high, low));
    worst = hn::Min(worst, hn::Add(margin, reach));
    const auto multiplier =
        hn::IfThenZeroElse(free, hn::Max(zero, hn::MulSub(hn::Set(d, caution), reach, margin)));
    spare = hn::MulAdd(multiplier, margin, spare);
    const auto used = hn::Gt(multiplier, zero);
    const auto spins = hn::Compress(spin_numbers(i), hn::RebindMask(di, used));
    hn::StoreU(hn::Compress(hn::Mul(multiplier, signs), used), d, &surrogate.multipliers[count]);
    hn::StoreU(spins, di, &surrogate.spins[count]);
    count += hn::CountTrue(d, used);
  }
  surrogate.count = count;
  surrogate.spare = hn::GetLane(hn::SumOfLanes(d, spare));
  return hn::AllFalse(d, hn::Lt(worst, zero));
}

/// The surrogate's weight on each spin. Six vectors at a time hide the latency of the sums, and
/// cover 48 spins in one pass.
HWY_INLINE void sum_conditions(const FloatSquare& rows, const Surrogate& surrogate, float* pulls) {
  const SpinLanes d;
  const std::size_t lanes = hn::Lanes(d);
  for (std::size_t j = 0; j < rows.size(); j += 6 * lanes) {
    auto a = hn::Zero(d), b = a, c = a, e = a, f = a, g = a;
    for (std::size_t k = 0; k < surrogate.count; ++k) {
      const float* const row = rows[static_cast<std::size_t>(surrogate.spins[k])] + j;
      const auto multiplier = hn::Set(d, surrogate.multipliers[k]);
      a = hn::MulAdd(multiplier, hn::LoadU(d, row), a);
      b = hn::MulAdd(multiplier, hn::LoadU(d, row + lanes), b);
      c = hn::MulAdd(multiplier, hn::LoadU(d, row + 2 * lanes), c);
      e = hn::MulAdd(multiplier, hn::LoadU(d, row + 3 * lanes), e);
      f = hn::MulAdd(multiplier, hn::LoadU(d, row + 4 * lanes), f);
      g = hn::MulAdd(multiplier, hn::LoadU(d, row + 5 * lanes), g);
    }
    hn::StoreU(a, d, pulls + j);
    hn::StoreU(b, d, pulls + j + lanes);
    hn::StoreU(c, d, pulls + j + 2 * lanes);
    hn::StoreU(e, d, pulls + j + 3 * lanes);
    hn::StoreU(f, d, pulls + j + 4 * lanes);
    hn::StoreU(g, d, pulls + j + 5 * lanes);
  }
}

NextChoice assign_and_look(const StabilityConditions& conditions, const PartialState& parent,
                           std::size_t spin, float sign, PartialState& child) {
  const SpinLanes d;
  const hn::RebindToSigned<SpinLanes> di;
  const std::size_t n = conditions.rows.size();
  Surrogate surrogate;
  if (!apply_sign(conditions, parent, spin, sign, child, surrogate)) return {.dead = true};
  alignas(32) std::array<float, max_stability_spins + 48> pulls;
  sum_conditions(conditions.rows, surrogate, pulls.data());

  // The next spin is one that the surrogate or its own field pulls hard, so that one sign is soon
  // ruled out. Positive floats are ordered as their bits, whose lowest byte is lent to its number.
  const auto field_share = hn::Set(d, 1 / static_cast<float>(n));
  auto total = hn::Zero(d);
  auto best = hn::Zero(di);
  for (std::size_t j = 0; j < n; j += hn::Lanes(d)) {
    const auto free =
        hn::And(hn::FirstN(d, n - j), hn::Eq(hn::LoadU(d, &child.signs[j]), hn::Zero(d)));
    const auto pull = hn::IfThenElseZero(free, hn::Abs(hn::LoadU(d, &pulls[j])));
    total = hn::Add(total, pull);
    const auto score = hn::MulAdd(field_share, hn::Abs(hn::LoadU(d, &child.fields[j])), pull);
    const auto key = hn::Or(hn::AndNot(hn::Set(di, 255), hn::BitCast(di, score)), spin_numbers(j));
    best = hn::Max(best, hn::IfThenElseZero(hn::RebindMask(di, free), key));
  }
  const float slack = surrogate.spare + hn::GetLane(hn::SumOfLanes(d, total));
  if (slack < 0) return {.dead = true};
  const auto next = static_cast<std::size_t>(hn::GetLane(hn::MaxOfLanes(di, best)) & 255);
  const float pull = pulls[next];
  return {false, slack < 2 * std::abs(pull), std::copysign(1.0F, pull), next};
}

}  // namespace hopcube::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hopcube {

HWY_EXPORT(assign_and_look);

NextChoice assign_spin(const StabilityConditions& conditions, const PartialState& parent,
                       std::size_t spin, float sign, PartialState& child) {
  return HWY_DYNAMIC_DISPATCH(assign_and_look)(conditions, parent, spin, sign, child);
}

}  // namespace hopcube
#endif
