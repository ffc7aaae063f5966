#include <array>
#include <bit>
#include <cstring>

#include "hopcube/kernel/memo.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/memo_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hopcube::HWY_NAMESPACE {

/// The compiler makes vector code of the first and last loop. The one between is kept short, so
/// that many of its loads are in flight at once.
void look_up_fates(std::uint64_t* slots, const Memo::Layout layout,
                   std::span<const StateIndex> states, Fate* fates) {
  static_assert(std::endian::native == std::endian::little, "a Fate is read as one number");
  std::array<std::uint64_t, 512> words;
  while (!states.empty()) {
    const std::size_t count = std::min(states.size(), words.size());
    for (std::size_t k = 0; k < count; ++k) words[k] = layout.slot_of(states[k]);
#pragma GCC unroll 4
    for (std::size_t k = 0; k < count; ++k) __builtin_prefetch(&slots[words[k]]);
#pragma GCC unroll 4
    for (std::size_t k = 0; k < count; ++k) {
      words[k] = std::atomic_ref(slots[words[k]]).load(std::memory_order_acquire);
    }
    for (std::size_t k = 0; k < count; ++k) words[k] = layout.fate_in(words[k], states[k]);
    std::memcpy(fates, words.data(), count * sizeof(Fate));
    states = states.subspan(count);
    fates += count;
  }
}

}  // namespace hopcube::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hopcube {

HWY_EXPORT(look_up_fates);

void Memo::look_up(std::span<const StateIndex> states, Fate* fates) {
  HWY_DYNAMIC_DISPATCH(look_up_fates)(slots_.data(), layout_, states, fates);
}

}  // namespace hopcube
#endif
