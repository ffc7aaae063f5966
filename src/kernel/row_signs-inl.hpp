// Included once for each instruction set, so its guard toggles with Highway's.
#if defined(HOPCUBE_ROW_SIGNS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HOPCUBE_ROW_SIGNS_INL
#undef HOPCUBE_ROW_SIGNS_INL
#else
#define HOPCUBE_ROW_SIGNS_INL
#endif

#include <hwy/highway.h>

#include "hopcube/model/state.hpp"

#include "kernel/lane_bits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hopcube::HWY_NAMESPACE {

/// The signs of a sum of rows, each of `Width` 16-bit lanes in the order of `GateTables::lane_of`.
/// A sum is *in doubt* if it is at least 0 and below a margin.
template <std::size_t Width>
struct RowSigns {
  static constexpr hn::CappedTag<std::int16_t, 16> lanes{};
  static constexpr hn::RebindToUnsigned<decltype(lanes)> unsigned_lanes{};
  using Sums = hn::Vec<decltype(lanes)>;
  using Least = hn::Vec<decltype(unsigned_lanes)>;

  template <class Rows>
  static HWY_INLINE Sums sum(const Rows& rows, std::size_t lane) {
    Sums total = hn::LoadU(lanes, rows[0] + lane);
    for (std::size_t k = 1; k < rows.size(); ++k) {
      total = hn::Add(total, hn::LoadU(lanes, rows[k] + lane));
    }
    return total;
  }

  /// The parts whose sum is negative. Lowers `least` to the sums read as unsigned numbers.
  template <class Rows>
  static HWY_INLINE StateIndex negative(const Rows& rows, Least& least) {
    StateIndex bits = 0;
    for (std::size_t lane = 0; lane < 16; lane += hn::Lanes(lanes)) {
      const Sums even = sum(rows, lane);
      const Sums odd = sum(rows, 16 + lane);
      least = hn::Min(least, hn::BitCast(unsigned_lanes, even));
      least = hn::Min(least, hn::BitCast(unsigned_lanes, odd));
      bits |= sign_pairs(lanes, even, odd) << 2 * lane;
    }
    for (std::size_t lane = 32; lane < Width; lane += hn::Lanes(lanes)) {
      const Sums sums = sum(rows, lane);
      const hn::Rebind<std::int8_t, decltype(lanes)> bytes;
      least = hn::Min(least, hn::BitCast(unsigned_lanes, sums));
      bits |= mask_bits(bytes, hn::Lt(hn::DemoteTo(bytes, sums), hn::Zero(bytes))) << lane;
    }
    return bits;
  }

  /// What `least` starts as.
  static HWY_INLINE Least no_doubt(std::uint16_t margin) { return hn::Set(unsigned_lanes, margin); }

  static HWY_INLINE bool in_doubt(Least least, std::uint16_t margin) {
    return !hn::AllTrue(unsigned_lanes, hn::Eq(least, no_doubt(margin)));
  }
};

}  // namespace hopcube::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
