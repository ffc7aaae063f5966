// Included once for each instruction set, after Highway, so the guard toggles with the target.
#if defined(HOPCUBE_LANE_PACKER) == defined(HWY_TARGET_TOGGLE)
#ifdef HOPCUBE_LANE_PACKER
#undef HOPCUBE_LANE_PACKER
#else
#define HOPCUBE_LANE_PACKER
#endif

#include <array>
#include <bit>
#include <cstdint>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hopcube::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using UpToEight = hn::CappedTag<float, 8>;

/// For each byte, the places of its set bits.
alignas(64) inline constexpr auto places_of_bits = [] {
  std::array<std::array<std::int32_t, 8>, 256> places{};
  for (std::size_t byte = 0; byte < places.size(); ++byte) {
    for (std::size_t rest = byte, k = 0; rest != 0; rest &= rest - 1) {
      places[byte][k++] = std::countr_zero(rest);
    }
  }
  return places;
}();

/// Stores the lanes that a mask selects, side by side, followed by others up to a whole vector.
/// Highway 1.0's Compress does the same, but GCC 12 copies its table to the stack at every call,
/// which took two thirds of the time of the search for local minima.
class LanePacker {
 public:
  HWY_INLINE explicit LanePacker(hn::Mask<UpToEight> mask) {
    std::array<std::uint8_t, 8> bytes;
    hn::StoreMaskBits(UpToEight(), mask, bytes.data());
    bits_ = bytes[0];
  }

  HWY_INLINE std::size_t count() const { return hwy::PopCount(bits_); }

  template <class Vector, class Lane>
  HWY_INLINE void store(Vector values, Lane* place) const {
    const hn::Rebind<Lane, UpToEight> d;
    const auto indices = hn::SetTableIndices(d, places_of_bits[bits_].data());
    hn::StoreU(hn::TableLookupLanes(values, indices), d, place);
  }

 private:
  std::size_t bits_;
};

}  // namespace hopcube::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
