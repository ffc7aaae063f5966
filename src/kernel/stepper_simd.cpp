// The hot loops of the successor function. gate_tables.hpp explains the tables and why the result
// is exact.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "hopcube/kernel/stepper.hpp"

#include "kernel/gate_tables.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/stepper_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hopcube::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::int16_t, 16> lanes16;
constexpr hn::RebindToUnsigned<decltype(lanes16)> unsigned16;
using Sums = hn::Vec<decltype(lanes16)>;
using UnsignedSums = hn::Vec<decltype(unsigned16)>;

template <class D>
HWY_INLINE StateIndex mask_bits(D d, hn::Mask<D> mask) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

/// One bit a lane, set where it is negative.
HWY_INLINE StateIndex sign_bits(Sums sums) {
  const hn::Rebind<std::int8_t, decltype(lanes16)> bytes;
  return mask_bits(bytes, hn::Lt(hn::DemoteTo(bytes, sums), hn::Zero(bytes)));
}

/// The same for two vectors at once, interleaved.
HWY_INLINE StateIndex sign_bits(Sums even, Sums odd) {
#if HWY_TARGET == HWY_SCALAR
  return sign_bits(even) | sign_bits(odd) << 1;
#else
  const hn::Repartition<std::int8_t, decltype(lanes16)> bytes;
  const auto high_bytes =
      hn::OddEven(hn::BitCast(bytes, odd), hn::BitCast(bytes, hn::ShiftRight<8>(even)));
  return mask_bits(bytes, hn::Lt(high_bytes, hn::Zero(bytes)));
#endif
}

template <std::size_t Width>
class Gates {
 public:
  explicit Gates(const GateTables& tables)
      : tables_(tables), rows_(tables.rows.data()), digit_bits_(tables.digit_bits) {}

  void update_range(StateIndex first, std::span<StateIndex> updated) const {
    const StateIndex values = StateIndex{1} << digit_bits_;
    while (!updated.empty()) {
      // Along a run of states only the lowest digit changes.
      HWY_ALIGN std::array<std::int16_t, Width> upper;
      const Rows start = rows_of(first);
      for (std::size_t lane = 0; lane < Width; lane += hn::Lanes(lanes16)) {
        hn::StoreU(hn::Sub(sum(start, lane), hn::LoadU(lanes16, start[0] + lane)), lanes16,
                   &upper[lane]);
      }
      const std::size_t run = std::min<std::size_t>(updated.size(), values - first % values);
      update_run(first, std::array<const std::int16_t*, 2>{start[0], upper.data()},
                 updated.first(run));
      first += run;
      updated = updated.subspan(run);
    }
  }

  void update(StateIndex mask, std::span<StateIndex> states) const {
    for (StateIndex& state : states) {
      UnsignedSums least = no_doubt();
      StateIndex updated = signs(rows_of(state), least);
      if (HWY_UNLIKELY(in_doubt(least))) updated = settle(state, mask);
      state ^= (state ^ updated) & mask;
    }
  }

 private:
  static constexpr std::size_t digits = GateTables::digits_for(Width);
  using Rows = std::array<const std::int16_t*, digits>;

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
    Sums total = hn::LoadU(lanes16, rows[0] + lane);
    for (std::size_t k = 1; k < rows.size(); ++k) {
      total = hn::Add(total, hn::LoadU(lanes16, rows[k] + lane));
    }
    return total;
  }

  /// The parts whose sum is negative. Lowers `least` to the sums read as unsigned numbers.
  template <class Terms>
  static HWY_INLINE StateIndex signs(const Terms& rows, UnsignedSums& least) {
    StateIndex bits = 0;
    for (std::size_t lane = 0; lane < 16; lane += hn::Lanes(lanes16)) {
      const Sums even = sum(rows, lane);
      const Sums odd = sum(rows, 16 + lane);
      least = hn::Min(least, hn::Min(hn::BitCast(unsigned16, even), hn::BitCast(unsigned16, odd)));
      bits |= sign_bits(even, odd) << 2 * lane;
    }
    for (std::size_t lane = 32; lane < Width; lane += hn::Lanes(lanes16)) {
      const Sums sums = sum(rows, lane);
      least = hn::Min(least, hn::BitCast(unsigned16, sums));
      bits |= sign_bits(sums) << lane;
    }
    return bits;
  }

  static HWY_INLINE UnsignedSums no_doubt() { return hn::Set(unsigned16, digits); }

  static HWY_INLINE bool in_doubt(UnsignedSums least) {
    return !hn::AllTrue(unsigned16, hn::Eq(least, no_doubt()));
  }

  HWY_INLINE void update_run(StateIndex first, std::array<const std::int16_t*, 2> rows,
                             std::span<StateIndex> updated) const {
    for (StateIndex& next : updated) {
      UnsignedSums least = no_doubt();
      next = signs(rows, least);
      if (HWY_UNLIKELY(in_doubt(least))) {
        next = settle(first + static_cast<StateIndex>(&next - updated.data()), ~StateIndex{0});
      }
      rows[0] += Width;
    }
  }

  /// The update of a state, with the exact gates deciding the parts of `mask` that are in doubt.
  HWY_NOINLINE StateIndex settle(StateIndex state, StateIndex mask) const {
    HWY_ALIGN std::array<std::int16_t, Width> offset;
    offset.fill(-static_cast<std::int16_t>(digits));
    const Rows rows = rows_of(state);
    std::array<const std::int16_t*, digits + 1> lowered{offset.data()};
    std::copy(rows.begin(), rows.end(), lowered.begin() + 1);

    UnsignedSums unused = no_doubt();
    StateIndex high = signs(rows, unused);
    for (StateIndex doubt = (signs(lowered, unused) ^ high) & mask; doubt != 0;
         doubt &= doubt - 1) {
      const int part = std::countr_zero(doubt);
      high |= StateIndex{tables_.exact_gates[part].sign(state) >= 0} << part;
    }
    return high;
  }

  const GateTables& tables_;
  const std::int16_t* rows_;
  std::size_t digit_bits_;
};

}  // namespace

void update_state_range(const GateTables& tables, StateIndex first, std::span<StateIndex> updated) {
  if (tables.width == 32) return Gates<32>(tables).update_range(first, updated);
  if (tables.width == 48) return Gates<48>(tables).update_range(first, updated);
  Gates<64>(tables).update_range(first, updated);
}

void update_states(const GateTables& tables, StateIndex mask, std::span<StateIndex> states) {
  if (tables.width == 32) return Gates<32>(tables).update(mask, states);
  if (tables.width == 48) return Gates<48>(tables).update(mask, states);
  Gates<64>(tables).update(mask, states);
}

}  // namespace hopcube::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hopcube {

HWY_EXPORT(update_state_range);
HWY_EXPORT(update_states);

void Stepper::update_range(StateIndex first, std::span<StateIndex> updated) const {
  HWY_DYNAMIC_DISPATCH(update_state_range)(*tables_, first, updated);
}

void Stepper::update(StateIndex mask, std::span<StateIndex> states) const {
  HWY_DYNAMIC_DISPATCH(update_states)(*tables_, mask, states);
}

}  // namespace hopcube
#endif
