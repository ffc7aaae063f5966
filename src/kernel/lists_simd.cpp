#include "hopcube/kernel/lists.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/lists_simd.cpp"
#include <hwy/foreach_target.h>

#include "kernel/gate_sums-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hopcube::HWY_NAMESPACE {

std::size_t split_values(std::span<const std::uint32_t> values, std::size_t bit,
                         std::uint32_t* clear, std::uint32_t* set) {
  std::size_t at = 0;
  std::size_t with_bit = 0;
  const auto split_vectors = [&](auto d) HWY_ATTR {
    const auto chosen = hn::Set(d, std::uint32_t{1} << bit);
    for (; at + hn::Lanes(d) <= values.size(); at += hn::Lanes(d)) {
      const auto v = hn::LoadU(d, &values[at]);
      const auto has_bit = hn::TestBit(v, chosen);
      hn::CompressStore(v, hn::Not(has_bit), d, clear + (at - with_bit));
      with_bit += hn::CompressStore(v, has_bit, d, set + with_bit);
    }
  };
  split_vectors(hn::CappedTag<std::uint32_t, list_slack>());
  for (; at < values.size(); ++at) {
    clear[at - with_bit] = set[with_bit] = values[at];
    with_bit += values[at] >> bit & 1;
  }
  return at - with_bit;
}

void mark_counters(const std::uint8_t* counters, std::span<std::uint64_t> marks) {
  const hn::CappedTag<std::uint8_t, 32> d;
  for (std::uint64_t& word : marks) {
    std::uint64_t zeros = 0;
    for (std::size_t k = 0; k < 64; k += hn::Lanes(d), counters += hn::Lanes(d)) {
      zeros |= mask_bits(d, hn::Eq(hn::LoadU(d, counters), hn::Zero(d))) << k;
    }
    word = ~zeros;
  }
}

}  // namespace hopcube::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hopcube {

HWY_EXPORT(split_values);
HWY_EXPORT(mark_counters);

std::size_t split_by_bit(std::span<const std::uint32_t> values, std::size_t bit,
                         std::uint32_t* clear, std::uint32_t* set) {
  return HWY_DYNAMIC_DISPATCH(split_values)(values, bit, clear, set);
}

void mark_nonzero(const std::uint8_t* counters, std::span<std::uint64_t> marks) {
  HWY_DYNAMIC_DISPATCH(mark_counters)(counters, marks);
}

}  // namespace hopcube
#endif
