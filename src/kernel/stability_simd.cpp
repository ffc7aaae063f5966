// The surrogate test of a partial state, a vector of spins at a time.
#include <array>
#include <bit>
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

/// The conditions that take part in the surrogate, each with its multiplier times its spin's sign.
struct Surrogate {
  std::size_t count = 0;
  std::array<std::int32_t, StabilityConditions::max_spins + 8> spins;
  std::array<float, StabilityConditions::max_spins + 8> multipliers;
  /// The weighted sum of what the conditions have to spare so far.
  float spare = 0;
};

HWY_INLINE void apply_sign(const StabilityConditions& conditions, const PartialState& parent,
                           std::size_t spin, float sign, PartialState& child) {
  const SpinLanes d;
  const float* const column = conditions.columns[spin];
  for (std::size_t i = 0; i < conditions.rows.size(); i += hn::Lanes(d)) {
    const auto weights = hn::LoadU(d, column + i);
    const auto here =
        hn::Eq(hn::Iota(d, 0), hn::Set(d, static_cast<float>(static_cast<int>(spin - i))));
    hn::StoreU(hn::IfThenElse(here, hn::Set(d, sign), hn::LoadU(d, &parent.signs[i])), d,
               &child.signs[i]);
    hn::StoreU(hn::MulAdd(weights, hn::Set(d, sign), hn::LoadU(d, &parent.fields[i])), d,
               &child.fields[i]);
    hn::StoreU(hn::Sub(hn::LoadU(d, &parent.reach[i]), hn::Abs(weights)), d, &child.reach[i]);
  }
}

/// False if some condition fails on its own.
HWY_INLINE bool weigh_conditions(const StabilityConditions& conditions, const PartialState& state,
                                 Surrogate& surrogate) {
  const SpinLanes d;
  const hn::RebindToSigned<SpinLanes> di;
  const auto zero = hn::Zero(d);
  const auto caution = hn::Set(d, 0.1F);
  auto spare = zero, worst = zero;
  std::size_t count = 0;
  for (std::size_t i = 0; i < conditions.rows.size(); i += hn::Lanes(d)) {
    const auto signs = hn::LoadU(d, &state.signs[i]);
    const auto fields = hn::LoadU(d, &state.fields[i]);
    const auto reach = hn::LoadU(d, &state.reach[i]);
    const auto high = hn::Sub(fields, hn::LoadU(d, &conditions.need_high[i]));
    const auto low = hn::Sub(hn::Neg(fields), hn::LoadU(d, &conditions.need_low[i]));
    const auto free = hn::Eq(signs, zero);
    const auto margin =
        hn::IfThenElse(free, hn::Max(high, low), hn::IfThenElse(hn::Gt(signs, zero), high, low));
    worst = hn::Min(worst, hn::Add(margin, reach));
    const auto multiplier =
        hn::IfThenZeroElse(free, hn::Max(zero, hn::MulSub(caution, reach, margin)));
    spare = hn::MulAdd(multiplier, margin, spare);
    const auto used = hn::Gt(multiplier, zero);
    hn::CompressStore(hn::Iota(di, static_cast<std::int32_t>(i)), hn::RebindMask(di, used), di,
                      &surrogate.spins[count]);
    count += hn::CompressStore(hn::Mul(multiplier, signs), used, d, &surrogate.multipliers[count]);
  }
  surrogate.count = count;
  surrogate.spare = hn::GetLane(hn::SumOfLanes(d, spare));
  return hn::AllFalse(d, hn::Lt(worst, zero));
}

/// The surrogate's weight on each spin, a padded row's worth at a time.
HWY_INLINE void sum_conditions(const FloatSquare& rows, const Surrogate& surrogate, float* pulls) {
  const SpinLanes d;
  const std::size_t lanes = hn::Lanes(d);
  for (std::size_t j = 0; j < rows.size(); j += 4 * lanes) {
    auto a = hn::Zero(d), b = a, c = a, e = a;
    for (std::size_t k = 0; k < surrogate.count; ++k) {
      const float* const row = rows[static_cast<std::size_t>(surrogate.spins[k])] + j;
      const auto multiplier = hn::Set(d, surrogate.multipliers[k]);
      a = hn::MulAdd(multiplier, hn::LoadU(d, row), a);
      b = hn::MulAdd(multiplier, hn::LoadU(d, row + lanes), b);
      c = hn::MulAdd(multiplier, hn::LoadU(d, row + 2 * lanes), c);
      e = hn::MulAdd(multiplier, hn::LoadU(d, row + 3 * lanes), e);
    }
    hn::StoreU(a, d, pulls + j);
    hn::StoreU(b, d, pulls + j + lanes);
    hn::StoreU(c, d, pulls + j + 2 * lanes);
    hn::StoreU(e, d, pulls + j + 3 * lanes);
  }
}

NextChoice assign_and_look(const StabilityConditions& conditions, const PartialState& parent,
                           std::size_t spin, float sign, PartialState& child) {
  const SpinLanes d;
  const hn::RebindToSigned<SpinLanes> di;
  const std::size_t n = conditions.rows.size();
  apply_sign(conditions, parent, spin, sign, child);
  Surrogate surrogate;
  if (!weigh_conditions(conditions, child, surrogate)) return {.dead = true};
  std::array<float, StabilityConditions::max_spins> pulls;
  sum_conditions(conditions.rows, surrogate, pulls.data());

  // Positive floats are ordered as their bits, and the lowest byte is lent to the spin's number.
  auto total = hn::Zero(d);
  auto best = hn::Zero(di);
  const auto tilt = hn::Set(d, 0.0F);
  for (std::size_t j = 0; j < n; j += hn::Lanes(d)) {
    const auto free =
        hn::And(hn::FirstN(d, n - j), hn::Eq(hn::LoadU(d, &child.signs[j]), hn::Zero(d)));
    const auto pull = hn::IfThenElseZero(free, hn::Abs(hn::LoadU(d, &pulls[j])));
    total = hn::Add(total, pull);
    const auto fields = hn::LoadU(d, &child.fields[j]);
    const auto against =
        hn::Neg(hn::Mul(fields, hn::CopySign(hn::Set(d, 1), hn::LoadU(d, &pulls[j]))));
    const auto score = hn::Max(
        hn::Zero(d), hn::MulAdd(tilt, hn::Abs(fields), hn::MulAdd(hn::Set(d, 0), against, pull)));
    const auto key = hn::Or(hn::AndNot(hn::Set(di, 255), hn::BitCast(di, score)),
                            hn::Iota(di, static_cast<std::int32_t>(j)));
    best = hn::Max(best, hn::IfThenElseZero(hn::RebindMask(di, free), key));
  }
  const float slack = surrogate.spare + hn::GetLane(hn::SumOfLanes(d, total));
  const auto next = static_cast<std::size_t>(hn::GetLane(hn::MaxOfLanes(di, best)) & 255);
  const float pull = pulls[next];
  return {slack < 0, slack < 2 * std::abs(pull), pull < 0 ? -1.0F : 1.0F, next};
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
