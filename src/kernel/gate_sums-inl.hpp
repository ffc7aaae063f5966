// Sums of gate rows and their signs, in vectors. gate_tables.hpp explains the rows and why the
// result is exact. Highway includes this file once for each instruction set.
#if defined(HOPCUBE_GATE_SUMS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HOPCUBE_GATE_SUMS_INL
#undef HOPCUBE_GATE_SUMS_INL
#else
#define HOPCUBE_GATE_SUMS_INL
#endif

#include <algorithm>
#include <array>
#include <bit>

#include <hwy/highway.h>

#include "kernel/gate_tables.hpp"
#include "kernel/sign_pairs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hopcube::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// One bit a lane.
template <class D>
HWY_INLINE StateIndex mask_bits(D d, hn::Mask<D> mask) {
  std::conditional_t<(hn::MaxLanes(D()) > 32), std::uint64_t, std::uint32_t> bits = 0;
  hn::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

template <std::size_t Width>
class GateSums {
 public:
  using Row = const std::int16_t*;
  /// The sum of a state's rows for all digits but the lowest.
  struct alignas(32) Upper : std::array<std::int16_t, Width> {};

  explicit GateSums(const GateTables& tables)
      : tables_(&tables), rows_(tables.rows.data()), digit_bits_(tables.digit_bits) {}

  HWY_INLINE Row low_row(StateIndex state) const { return rows_of(state)[0]; }

  HWY_INLINE void sum_upper(StateIndex state, Upper& upper) const {
    const Rows rows = rows_of(state);
    for (std::size_t lane = 0; lane < Width; lane += hn::Lanes(lanes)) {
      hn::StoreU(hn::Sub(sum(rows, lane), hn::LoadU(lanes, rows[0] + lane)), lanes, &upper[lane]);
    }
  }

  /// What the parts of `state` become. Only those in `mask` are sure to be right.
  HWY_INLINE StateIndex update(StateIndex state, StateIndex mask) const {
    return update(state, mask, rows_of(state));
  }

  /// What all the parts become, from two rows that sum to those of `state`.
  HWY_INLINE StateIndex update(StateIndex state, Row low, const Upper& upper) const {
    return update(state, ~StateIndex{0}, std::array<Row, 2>{low, upper.data()});
  }

 private:
  static constexpr std::size_t digits = GateTables::digits_for(Width);
  static constexpr hn::CappedTag<std::int16_t, 16> lanes{};
  static constexpr hn::RebindToUnsigned<decltype(lanes)> unsigned_lanes{};
  using Sums = hn::Vec<decltype(lanes)>;
  using UnsignedSums = hn::Vec<decltype(unsigned_lanes)>;
  using Rows = std::array<Row, digits>;

  HWY_INLINE Rows rows_of(StateIndex state) const {
    const StateIndex values = StateIndex{1} << digit_bits_;
    Rows rows;
    for (std::size_t digit = 0; digit < digits; ++digit, state >>= digit_bits_) {
      rows[digit] = rows_ + digit * values * Width + (state & (values - 1)) * Width;
    }
    return rows;
  }

  template <class Terms>
  static HWY_INLINE Sums sum(const Terms& rows, std::size_t lane) {
    Sums total = hn::LoadU(lanes, rows[0] + lane);
    for (std::size_t k = 1; k < rows.size(); ++k) {
      total = hn::Add(total, hn::LoadU(lanes, rows[k] + lane));
    }
    return total;
  }

  static HWY_INLINE StateIndex sign_bits(Sums sums) {
    const hn::Rebind<std::int8_t, decltype(lanes)> bytes;
    return mask_bits(bytes, hn::Lt(hn::DemoteTo(bytes, sums), hn::Zero(bytes)));
  }

  /// The parts whose sum is negative. Lowers `least` to the sums read as unsigned numbers.
  template <class Terms>
  static HWY_INLINE StateIndex signs(const Terms& rows, UnsignedSums& least) {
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
      least = hn::Min(least, hn::BitCast(unsigned_lanes, sums));
      bits |= sign_bits(sums) << lane;
    }
    return bits;
  }

  template <class Terms>
  HWY_INLINE StateIndex update(StateIndex state, StateIndex mask, const Terms& rows) const {
    const UnsignedSums no_doubt = hn::Set(unsigned_lanes, digits);
    UnsignedSums least = no_doubt;
    const StateIndex high = signs(rows, least);
    if (HWY_LIKELY(hn::AllTrue(unsigned_lanes, hn::Eq(least, no_doubt)))) return high;

    // The sums in doubt are those that turn negative when lowered by the rounding error.
    std::array<Row, std::tuple_size_v<Terms> + 1> lowered{minus_digits.data()};
    std::copy(rows.begin(), rows.end(), lowered.begin() + 1);
    return high | tables_->exactly_high(state, (signs(lowered, least) ^ high) & mask);
  }

  static constexpr auto minus_digits = [] {
    std::array<std::int16_t, Width> row{};
    row.fill(-static_cast<std::int16_t>(digits));
    return row;
  }();

  const GateTables* tables_;
  Row rows_;
  std::size_t digit_bits_;
};

}  // namespace hopcube::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
