// Rounded fields in 32 bits, kept up to date column by column. The sums are of integers, so they
// never drift from those computed afresh.
#include <algorithm>
#include <bit>
#include <utility>

#include "hopcube/kernel/rounded_network.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/running_fields_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernel/lane_bits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hopcube::HWY_NAMESPACE {
namespace {

constexpr hn::CappedTag<std::int32_t, RoundedNetwork::lanes> wide;
using Wide = hn::Vec<decltype(wide)>;

/// Each lane holds two 16-bit numbers: the sum of the two products.
HWY_INLINE Wide pair_product(Wide a, Wide b) {
#if HWY_TARGET == HWY_SCALAR
  const auto low = [](Wide x) { return hn::ShiftRight<16>(hn::ShiftLeft<16>(x)); };
  return hn::Add(hn::Mul(low(a), low(b)), hn::Mul(hn::ShiftRight<16>(a), hn::ShiftRight<16>(b)));
#else
  const hn::Repartition<std::int16_t, decltype(wide)> halves;
  Wide rest = hn::Zero(wide);
  const Wide sum = hn::ReorderWidenMulAccumulate(wide, hn::BitCast(halves, a),
                                                 hn::BitCast(halves, b), hn::Zero(wide), rest);
  return hn::RearrangeToOddPlusEven(sum, rest);
#endif
}

HWY_INLINE void add_batch(const RunningFields::Change* changes, std::size_t stride,
                          std::int32_t* HWY_RESTRICT re, std::int32_t* HWY_RESTRICT im) {
  const auto load = [&](std::size_t k, std::size_t i) HWY_ATTR {
    return hn::LoadU(wide, reinterpret_cast<const std::int32_t*>(changes[k].column + i));
  };
  const auto factor = [&](std::size_t k, std::size_t part) HWY_ATTR {
    return hn::Set(wide, std::bit_cast<std::int32_t>(changes[k].factors[part]));
  };
  static_assert(RunningFields::batch == 4);
  const Wide re0 = factor(0, 0), re1 = factor(1, 0), re2 = factor(2, 0), re3 = factor(3, 0);
  const Wide im0 = factor(0, 1), im1 = factor(1, 1), im2 = factor(2, 1), im3 = factor(3, 1);
  for (std::size_t i = 0; i < stride; i += hn::Lanes(wide)) {
    const Wide w0 = load(0, i), w1 = load(1, i), w2 = load(2, i), w3 = load(3, i);
    const auto add_to = [&](std::int32_t* sums, Wide f0, Wide f1, Wide f2, Wide f3) HWY_ATTR {
      const Wide change = hn::Add(hn::Add(pair_product(w0, f0), pair_product(w1, f1)),
                                  hn::Add(pair_product(w2, f2), pair_product(w3, f3)));
      hn::StoreU(hn::Add(hn::LoadU(wide, sums + i), change), wide, sums + i);
    };
    add_to(re, re0, re1, re2, re3);
    add_to(im, im0, im1, im2, im3);
  }
}

}  // namespace

void apply_changes(const RoundedNetwork& network, std::span<const RunningFields::Change> changes,
                   std::int32_t* re, std::int32_t* im, SignWord* signs) {
  const std::size_t stride = network.stride;
  for (std::size_t k = 0; k < changes.size(); k += RunningFields::batch) {
    add_batch(&changes[k], stride, re, im);
  }
  const hn::Rebind<std::int16_t, decltype(wide)> narrow;
  for (std::size_t first = 0; first < stride; first += neurons_per_word) {
    SignWord word{};
    for (std::size_t i = first; i < std::min(stride, first + neurons_per_word);
         i += hn::Lanes(wide)) {
      const auto negative_after = [&](Wide offset) HWY_ATTR {
        return sign_pairs(narrow, hn::DemoteTo(narrow, hn::Add(hn::LoadU(wide, re + i), offset)),
                          hn::DemoteTo(narrow, hn::Add(hn::LoadU(wide, im + i), offset)))
               << 2 * (i - first);
      };
      const Wide slack = hn::LoadU(wide, &network.slacks[i]);
      word.negative |= negative_after(slack);
      word.not_positive |= negative_after(hn::Not(slack));
    }
    *signs++ = word;
  }
}

}  // namespace hopcube::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hopcube {

HWY_EXPORT(apply_changes);

void RunningFields::signs(const RoundedNetwork& network, PackedView state,
                          std::span<SignWord> signs) {
  const RoundedWeight* const columns = network.columns.data();
  const std::size_t stride = network.stride;
  Change* change = changes_.data();
  if (basis_.empty()) {
    basis_.assign(state.begin(), state.end());
    for (std::size_t j = 0; j < network.neurons; ++j) {
      *change++ = {columns + j * stride, differences_[4][code_of(state, j)]};
    }
  }
  for (std::size_t w = 0; w < state.size(); ++w) {
    const Word now = state[w];
    const Word before = std::exchange(basis_[w], now);
    for (Word left = ((now ^ before) | (now ^ before) >> 1) & real_bits; left != 0;
         left &= left - 1) {
      const auto bit = static_cast<unsigned>(std::countr_zero(left));
      *change++ = {columns + (w * neurons_per_word + bit / 2) * stride,
                   differences_[before >> bit & 3][now >> bit & 3]};
    }
  }
  std::fill_n(change, batch - 1, Change{columns, {}});
  HWY_DYNAMIC_DISPATCH(apply_changes)
  (network, {changes_.data(), change}, sums_[0].data(), sums_[1].data(), signs.data());
}

}  // namespace hopcube
#endif
