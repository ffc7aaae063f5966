#include "hopcube/kernel/lists.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/lists_simd.cpp"
#include <hwy/foreach_target.h>

#include "kernel/gate_sums-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hopcube::HWY_NAMESPACE {

constexpr hn::CappedTag<std::uint32_t, split_slack> values_tag;
constexpr std::size_t value_lanes = hn::MaxLanes(values_tag);

/// For each mask, the lanes that it leaves clear and then those that it sets. Highway 1.0's own
/// `Compress` builds such a table anew at every call under GCC, and is ten times slower.
alignas(32) constexpr auto clear_then_set = [] {
  std::array<std::array<std::int32_t, value_lanes>, 1 << value_lanes> orders{};
  for (std::size_t mask = 0; mask < orders.size(); ++mask) {
    for (std::size_t lane = 0, front = 0, back = value_lanes; lane < value_lanes; ++lane) {
      orders[mask][(mask >> lane & 1) == 0 ? front++ : --back] = static_cast<std::int32_t>(lane);
    }
  }
  return orders;
}();

std::size_t split_values(std::span<const std::uint32_t> values, std::size_t bit,
                         std::span<std::uint32_t> halves) {
  const auto chosen = hn::Set(values_tag, std::uint32_t{1} << bit);
  std::uint32_t* front = halves.data();
  std::uint32_t* back = front + halves.size();
  std::size_t at = 0;
  for (; hn::Lanes(values_tag) == value_lanes && at + value_lanes <= values.size();
       at += value_lanes) {
    const auto v = hn::LoadU(values_tag, &values[at]);
    const StateIndex mask = mask_bits(values_tag, hn::TestBit(v, chosen));
    const auto sorted =
        hn::TableLookupLanes(v, hn::SetTableIndices(values_tag, clear_then_set[mask].data()));
    hn::StoreU(sorted, values_tag, front);
    hn::StoreU(sorted, values_tag, back - value_lanes);
    front += value_lanes - hwy::PopCount(mask);
    back -= hwy::PopCount(mask);
  }
  for (const std::uint32_t value : values.subspan(at)) {
    *((value >> bit & 1) == 0 ? front++ : --back) = value;
  }
  return static_cast<std::size_t>(front - halves.data());
}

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

HWY_EXPORT(split_values);
HWY_EXPORT(count_set_bits);
HWY_EXPORT(mark_counters);

std::size_t split_by_bit(std::span<const std::uint32_t> values, std::size_t bit,
                         std::span<std::uint32_t> halves) {
  return HWY_DYNAMIC_DISPATCH(split_values)(values, bit, halves);
}

std::uint64_t count_bits(std::span<const std::uint64_t> words) {
  return HWY_DYNAMIC_DISPATCH(count_set_bits)(words);
}

void mark_nonzero(const std::uint8_t* counters, std::span<std::uint64_t> marks) {
  HWY_DYNAMIC_DISPATCH(mark_counters)(counters, marks);
}

}  // namespace hopcube
#endif
