#include "hopcube/kernel/lists.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/lists_simd.cpp"
#include <hwy/foreach_target.h>

#include "kernel/lane_bits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hopcube::HWY_NAMESPACE {

std::uint64_t count_set_bits(std::span<const std::uint64_t> words) {
  std::uint64_t total = 0;
  for (const std::uint64_t word : words) total += hwy::PopCount(word);
  return total;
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

HWY_EXPORT(count_set_bits);
HWY_EXPORT(mark_counters);

std::uint64_t count_bits(std::span<const std::uint64_t> words) {
  return HWY_DYNAMIC_DISPATCH(count_set_bits)(words);
}

void mark_nonzero(const std::uint8_t* counters, std::span<std::uint64_t> marks) {
  HWY_DYNAMIC_DISPATCH(mark_counters)(counters, marks);
}

}  // namespace hopcube
#endif
