// The surrogate test of a partial state, a vector of spins at a time.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "hopcube/kernel/stability.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/stability_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernel/lane_packer-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hopcube::HWY_NAMESPACE {

/// A condition counts as falling short until it has this share of its reach to spare.
constexpr float caution = 0.1F;

/// A number for each spin, left uninitialised, with room for a loop to run over.
struct alignas(64) SpinScratch : std::array<float, max_stability_spins + 48> {};

/// The numbers of the spins in the vector that starts at `first`.
HWY_INLINE auto spin_numbers(std::size_t first) {
  const hn::RebindToSigned<UpToEight> di;
  return hn::Add(hn::Iota(di, 0), hn::Set(di, static_cast<std::int32_t>(first)));
}

template <class Vector>
HWY_INLINE float lane_sum(Vector values) {
  return hn::GetLane(hn::SumOfLanes(UpToEight(), values));
}

/// The sum of the rows of a matrix, each times `coefficients(first spin)`, most of which are zero.
template <class Coefficients>
HWY_INLINE void combine_rows(const FloatSquare& matrix, SpinScratch& sum,
                             Coefficients coefficients) {
  const UpToEight d;
  const std::size_t n = matrix.size(), lanes = hn::Lanes(d);
  std::array<std::int32_t, max_stability_spins + 8> rows;
  SpinScratch factors;
  std::size_t count = 0;
  for (std::size_t i = 0; i < n; i += lanes) {
    const auto values = coefficients(i);
    const LanePacker used(hn::Gt(hn::Abs(values), hn::Zero(d)));
    used.store(values, &factors[count]);
    used.store(spin_numbers(i), &rows[count]);
    count += used.count();
  }
  // Six vectors at a time hide the latency of the sums, and cover 48 spins in one pass.
  for (std::size_t j = 0; j < n; j += 6 * lanes) {
    auto a = hn::Zero(d), b = a, c = a, e = a, f = a, g = a;
    for (std::size_t k = 0; k < count; ++k) {
      const float* const row = matrix[static_cast<std::size_t>(rows[k])] + j;
      const auto factor = hn::Set(d, factors[k]);
      a = hn::MulAdd(factor, hn::LoadU(d, row), a);
      b = hn::MulAdd(factor, hn::LoadU(d, row + lanes), b);
      c = hn::MulAdd(factor, hn::LoadU(d, row + 2 * lanes), c);
      e = hn::MulAdd(factor, hn::LoadU(d, row + 3 * lanes), e);
      f = hn::MulAdd(factor, hn::LoadU(d, row + 4 * lanes), f);
      g = hn::MulAdd(factor, hn::LoadU(d, row + 5 * lanes), g);
    }
    hn::StoreU(a, d, &sum[j]);
    hn::StoreU(b, d, &sum[j + lanes]);
    hn::StoreU(c, d, &sum[j + 2 * lanes]);
    hn::StoreU(e, d, &sum[j + 3 * lanes]);
    hn::StoreU(f, d, &sum[j + 4 * lanes]);
    hn::StoreU(g, d, &sum[j + 5 * lanes]);
  }
}

class Lookahead {
 public:
  Lookahead(const StabilityConditions& conditions, PartialState& state)
      : conditions_(conditions), state_(state), n_(conditions.rows.size()) {}

  /// Makes the state from its parent. False if some condition fails on its own.
  HWY_INLINE bool apply_sign(const PartialState& parent, std::size_t spin, float sign) {
    const UpToEight d;
    const hn::RebindToSigned<UpToEight> di;
    const auto zero = hn::Zero(d);
    const float* const column = conditions_.columns[spin];
    auto worst = zero;
    for (std::size_t i = 0; i < n_; i += hn::Lanes(d)) {
      const auto weights = hn::LoadU(d, column + i);
      const auto here = hn::Eq(spin_numbers(i), hn::Set(di, static_cast<std::int32_t>(spin)));
      const auto signs =
          hn::IfThenElse(hn::RebindMask(d, here), hn::Set(d, sign), hn::LoadU(d, &parent.signs[i]));
      const auto fields = hn::MulAdd(weights, hn::Set(d, sign), hn::LoadU(d, &parent.fields[i]));
      const auto reach = hn::Sub(hn::LoadU(d, &parent.reach[i]), hn::Abs(weights));
      hn::StoreU(signs, d, &state_.signs[i]);
      hn::StoreU(fields, d, &state_.fields[i]);
      hn::StoreU(reach, d, &state_.reach[i]);

      const auto high = hn::Sub(fields, hn::LoadU(d, &conditions_.need_high[i]));
      const auto low = hn::Sub(hn::Neg(fields), hn::LoadU(d, &conditions_.need_low[i]));
      const auto free = hn::Eq(signs, zero);
      const auto margin =
          hn::IfThenElse(free, hn::Max(high, low), hn::IfThenElse(hn::Gt(signs, zero), high, low));
      worst = hn::Min(worst, hn::Add(margin, reach));
      hn::StoreU(margin, d, &margins_[i]);
      hn::StoreU(hn::IfThenZeroElse(free, hn::MulSub(hn::Set(d, caution), reach, margin)), d,
                 &shortfalls_[i]);
    }
    return hn::AllFalse(d, hn::Lt(worst, zero));
  }

  /// Tests the sum of the conditions, each weighted by its shortfall.
  HWY_INLINE NextChoice test_surrogate() {
    const UpToEight d;
    const hn::RebindToSigned<UpToEight> di;
    auto slack = hn::Zero(d);
    combine_rows(conditions_.rows, pulls_, [&](std::size_t i) HWY_ATTR {
      const auto multiplier = hn::Max(hn::Zero(d), hn::LoadU(d, &shortfalls_[i]));
      slack = hn::MulAdd(multiplier, hn::LoadU(d, &margins_[i]), slack);
      return hn::Mul(multiplier, hn::LoadU(d, &state_.signs[i]));
    });
    // The next spin is one that the surrogate or its own field pulls hard, so that one sign is soon
    // ruled out. Positive floats are ordered as their bits, and the lowest hold its number.
    constexpr std::int32_t number_bits = std::bit_ceil(max_stability_spins) - 1;
    const auto field_share = hn::Set(d, 1 / static_cast<float>(n_));
    auto best = hn::Zero(di);
    for (std::size_t j = 0; j < n_; j += hn::Lanes(d)) {
      const auto pull = hn::IfThenElseZero(is_free(j), hn::Abs(hn::LoadU(d, &pulls_[j])));
      slack = hn::Add(slack, pull);
      const auto score = hn::MulAdd(field_share, hn::Abs(hn::LoadU(d, &state_.fields[j])), pull);
      const auto key =
          hn::Or(hn::AndNot(hn::Set(di, number_bits), hn::BitCast(di, score)), spin_numbers(j));
      best = hn::Max(best, hn::IfThenElseZero(hn::RebindMask(di, is_free(j)), key));
    }
    const float total = lane_sum(slack);
    if (total < 0) return {.dead = true};
    const auto next = static_cast<std::size_t>(hn::GetLane(hn::MaxOfLanes(di, best)) & number_bits);
    return {false, total < 2 * std::abs(pulls_[next]), std::copysign(1.0F, pulls_[next]), next};
  }

  /// Moves the free spins from 0 along their pulls, as far as lessens the sum of the squared
  /// shortfalls. What is then short are conditions that pull against each other.
  HWY_INLINE void follow_pulls() {
    const UpToEight d;
    SpinScratch gains;
    combine_rows(conditions_.columns, gains, [&](std::size_t j) HWY_ATTR {
      return hn::IfThenElseZero(is_free(j), hn::CopySign(hn::Set(d, 1), hn::LoadU(d, &pulls_[j])));
    });
    const auto gain = [&](std::size_t i) HWY_ATTR {
      return hn::Mul(hn::LoadU(d, &state_.signs[i]), hn::LoadU(d, &gains[i]));
    };
    float step = 0;
    for (int newton = 0; newton < 3; ++newton) {
      auto slope = hn::Zero(d), curvature = hn::Set(d, 1e-20F);
      for (std::size_t i = 0; i < n_; i += hn::Lanes(d)) {
        const auto left = hn::NegMulAdd(hn::Set(d, step), gain(i), hn::LoadU(d, &shortfalls_[i]));
        // A condition that the last step just met stays active, or the steps would cycle.
        const auto active = hn::IfThenElseZero(hn::Gt(left, hn::Set(d, -1e-5F)), gain(i));
        slope = hn::MulAdd(active, left, slope);
        curvature = hn::MulAdd(active, active, curvature);
      }
      step = std::clamp(step + lane_sum(slope) / lane_sum(curvature), 0.0F, 1.0F);
    }
    for (std::size_t i = 0; i < n_; i += hn::Lanes(d)) {
      hn::StoreU(hn::NegMulAdd(hn::Set(d, step), gain(i), hn::LoadU(d, &shortfalls_[i])), d,
                 &shortfalls_[i]);
    }
  }

 private:
  HWY_INLINE hn::Mask<UpToEight> is_free(std::size_t first) const {
    const UpToEight d;
    return hn::And(hn::FirstN(d, n_ - first),
                   hn::Eq(hn::LoadU(d, &state_.signs[first]), hn::Zero(d)));
  }

  const StabilityConditions& conditions_;
  PartialState& state_;
  std::size_t n_;
  /// What each condition has to spare before the free spins add to it.
  SpinScratch margins_;
  /// Zero for a free spin. The positive ones are the surrogate's multipliers.
  SpinScratch shortfalls_;
  /// The surrogate's weight on each spin.
  SpinScratch pulls_;
};

NextChoice assign_and_look(const StabilityConditions& conditions, const PartialState& parent,
                           std::size_t spin, float sign, PartialState& child) {
  Lookahead lookahead(conditions, child);
  if (!lookahead.apply_sign(parent, spin, sign)) return {.dead = true};
  const NextChoice next = lookahead.test_surrogate();
  // A second surrogate triples the cost of a step. It gains little on random weights, and
  // over 100-fold on a ferromagnet of 32 spins.
  if (next.dead || !conditions.correlated) return next;
  lookahead.follow_pulls();
  return lookahead.test_surrogate();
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
