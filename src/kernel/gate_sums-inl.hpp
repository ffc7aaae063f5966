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
#include "kernel/row_signs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hopcube::HWY_NAMESPACE {

template <std::size_t Width>
class GateSums {
 public:
  using Row = const std::int16_t*;
  /// The sum of a state's rows for all digits but the lowest.
  struct alignas(32) Upper : std::array<std::int16_t, Width> {};

  explicit GateSums(const GateTables& tables) : tables_(&tables), digit_bits_(tables.digit_bits) {
    for (std::size_t digit = 0; digit < digits; ++digit) {
      first_rows_[digit] = &tables.rows[digit * Width << digit_bits_];
    }
  }

  HWY_INLINE Row low_row(StateIndex state) const { return rows_of(state)[0]; }

  HWY_INLINE void sum_upper(StateIndex state, Upper& upper) const {
    const Rows rows = rows_of(state);
    for (std::size_t lane = 0; lane < Width; lane += hn::Lanes(lanes)) {
      hn::StoreU(hn::Sub(Signs::sum(rows, lane), hn::LoadU(lanes, rows[0] + lane)), lanes,
                 &upper[lane]);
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
  using Signs = RowSigns<Width>;
  static constexpr auto lanes = Signs::lanes;
  using Rows = std::array<Row, digits>;

  HWY_INLINE Rows rows_of(StateIndex state) const {
    const StateIndex mask = (StateIndex{1} << digit_bits_) - 1;
    Rows rows;
    for (std::size_t digit = 0; digit < digits; ++digit, state >>= digit_bits_) {
      rows[digit] = first_rows_[digit] + (state & mask) * Width;
    }
    return rows;
  }

  template <class Terms>
  HWY_INLINE StateIndex update(StateIndex state, StateIndex mask, const Terms& rows) const {
    auto least = Signs::no_doubt(digits);
    const StateIndex high = Signs::negative(rows, least);
    if (HWY_LIKELY(!Signs::in_doubt(least, digits))) return high;
    return high | settle_doubts(*tables_, state, mask & ~high);
  }

  /// Which of these parts go high, of those in doubt: the ones whose sums turn negative when
  /// lowered by the rounding error. Kept apart so that the loops around `update` hold nothing for
  /// it.
  [[gnu::pure]] static HWY_NOINLINE StateIndex settle_doubts(const GateTables& tables,
                                                             StateIndex state, StateIndex parts) {
    std::array<Row, digits + 1> lowered{minus_digits.data()};
    std::ranges::copy(GateSums(tables).rows_of(state), lowered.begin() + 1);
    auto least = Signs::no_doubt(digits);
    return tables.exactly_high(state, Signs::negative(lowered, least) & parts);
  }

  static constexpr auto minus_digits = [] {
    std::array<std::int16_t, Width> row{};
    row.fill(-static_cast<std::int16_t>(digits));
    return row;
  }();

  const GateTables* tables_;
  Rows first_rows_;
  std::size_t digit_bits_;
};

}  // namespace hopcube::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
