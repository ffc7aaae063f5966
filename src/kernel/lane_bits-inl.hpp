// Included once for each instruction set, so its guard toggles with Highway's.
#if defined(HOPCUBE_LANE_BITS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HOPCUBE_LANE_BITS_INL
#undef HOPCUBE_LANE_BITS_INL
#else
#define HOPCUBE_LANE_BITS_INL
#endif

#include <cstdint>
#include <type_traits>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hopcube::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// One bit a lane.
template <class D>
HWY_INLINE std::uint64_t mask_bits(D d, hn::Mask<D> mask) {
  std::conditional_t<(hn::MaxLanes(D()) > 32), std::uint64_t, std::uint32_t> bits = 0;
  hn::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

/// Two bits for each lane of 16-bit numbers, set where `even` and where `odd` is negative.
template <class D>
HWY_INLINE std::uint64_t sign_pairs([[maybe_unused]] D d, hn::Vec<D> even, hn::Vec<D> odd) {
#if HWY_TARGET == HWY_SCALAR
  return (hn::GetLane(even) < 0 ? 1 : 0) | (hn::GetLane(odd) < 0 ? 2 : 0);
#else
  const hn::Repartition<std::int8_t, D> bytes;
  const auto tops =
      hn::OddEven(hn::BitCast(bytes, odd), hn::BitCast(bytes, hn::ShiftRight<8>(even)));
  std::uint64_t bits = 0;
  hn::StoreMaskBits(bytes, hn::Lt(tops, hn::Zero(bytes)), reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
#endif
}

}  // namespace hopcube::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
