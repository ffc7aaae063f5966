// The exact values of all fields, and of the energy, for claims that need them at every state. The
// kernel's `Stepper` gives only signs, and its `Fields` one part at a time.
//
// A state is cut into two or more digits of up to six parts. Each value of each digit has a row of
// partial sums, so the fields are the sum of a few rows. The energy is quadratic, so it is a sum
// over pairs of digits. `Number` is the narrowest type that holds a field, and `SumOf<Number>`
// holds four times the sum of all magnitudes.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "hopcube/kernel/fields.hpp"
#include "hopcube/kernel/stepper.hpp"
#include "hopcube/model/int256.hpp"

#include "theory/masks.hpp"

namespace hopcube::theory {

template <class Number>
using SumOf = std::conditional_t<std::is_same_v<Number, std::int64_t>, Int128, Number>;

/// h = M s - T at one state, as numerators.
template <class Number>
struct Field {
  /// By part.
  std::array<Number, max_indexed_parts> values;
  /// Re(s* T).
  Number threshold_term;
  std::size_t parts;
  int low;
  Signs signs;
  /// |h|_1.
  SumOf<Number> norm;

  /// Sets each part to `value_of(part)`. One pass does all, since a small network's loops are too
  /// short to pay for a second.
  template <class ValueOf>
  [[gnu::always_inline]] void fill(ValueOf value_of) {
    StateIndex positive = 0;
    StateIndex negative = 0;
    SumOf<Number> sum = 0;
    for (std::size_t p = parts; p-- > 0;) {
      const Number value = value_of(p);
      values[p] = value;
      positive += positive + StateIndex{value > 0};
      negative += negative + StateIndex{value < 0};
      sum += value < 0 ? -value : value;
    }
    signs = {positive, negative, all_parts(parts) ^ positive ^ negative};
    norm = sum;
  }

  /// Re(x* h) for a state x.
  SumOf<Number> dot(StateIndex x) const {
    SumOf<Number> sum = 0;
    for (std::size_t p = 0; p < parts; ++p, x >>= 1) {
      sum += values[p] * (low + (1 - low) * static_cast<int>(x & 1));
    }
    return sum;
  }
};

enum class Needs { fields, energy };

template <class Number>
class Evaluator {
 public:
  Evaluator(const Network& network, Needs needs)
      : parts_(network.parts()),
        low_(part_value(network.alphabet(), false)),
        digits_(std::max<std::size_t>(2, (parts_ + 5) / 6)),
        bits_((parts_ + digits_ - 1) / digits_),
        rows_(digits_ * (parts_ + 1) << bits_) {
    for (std::size_t digit = 0; digit < digits_; ++digit) fill_rows(network, digit);
    if (needs == Needs::energy) fill_pairs();
  }

  [[gnu::always_inline]] Field<Number> field(StateIndex state) const {
    const auto row_of = [&](std::size_t digit) {
      return &rows_[row_at(digit, value_of(state, digit))];
    };
    Field<Number> h;
    h.parts = parts_;
    h.low = low_;
    const Number* sums = row_of(0);
    h.threshold_term = sums[parts_];
    for (std::size_t digit = 1; digit + 1 < digits_; ++digit, sums = h.values.data()) {
      const Number* const row = row_of(digit);
      for (std::size_t p = 0; p < h.parts; ++p) h.values[p] = sums[p] + row[p];
      h.threshold_term += row[h.parts];
    }
    const Number* const last = row_of(digits_ - 1);
    h.threshold_term += last[parts_];
    h.fill([=](std::size_t p) { return sums[p] + last[p]; });
    return h;
  }

  /// E_S. Requires `Needs::energy`.
  SumOf<Number> energy(StateIndex state) const {
    SumOf<Number> sum = 0;
    const auto* table = pairs_.data();
    for (std::size_t a = 0; a < digits_; ++a) {
      sum += table[value_of(state, a)];
      table += std::size_t{1} << bits_;
      for (std::size_t b = 0; b < a; ++b, table += std::size_t{1} << 2 * bits_) {
        sum += table[value_of(state, a) << bits_ | value_of(state, b)];
      }
    }
    return sum;
  }

 private:
  std::size_t value_of(StateIndex state, std::size_t digit) const {
    return state >> digit * bits_ & all_parts(bits_);
  }
  std::size_t row_at(std::size_t digit, std::size_t value) const {
    return (digit << bits_ | value) * (parts_ + 1);
  }
  std::size_t parts_in(std::size_t digit) const {
    return std::min(bits_, parts_ - std::min(parts_, digit * bits_));
  }

  /// `Network::part_weight` for each part, without its copies of wide integers.
  void fill_column(const Network& network, std::size_t from, Number* column) const {
    const bool complex = network.alphabet() == Alphabet::complex;
    for (std::size_t i = 0; i < network.neurons(); ++i) {
      const Gaussian& weight = network.weight(i, complex ? from / 2 : from);
      const auto re = static_cast<Number>(weight.re);
      const auto im = static_cast<Number>(weight.im);
      *column++ = complex && from % 2 == 1 ? -im : re;
      if (complex) *column++ = from % 2 == 1 ? re : im;
    }
  }

  void fill_rows(const Network& network, std::size_t digit) {
    const std::size_t width = parts_ + 1;
    Number* const rows = &rows_[row_at(digit, 0)];
    // First the row of each single part, in its place, and the row with all parts low.
    for (std::size_t bit = 0; bit < parts_in(digit); ++bit) {
      const std::size_t from = digit * bits_ + bit;
      Number* const column = rows + (width << bit);
      fill_column(network, from, column);
      column[parts_] = static_cast<Number>(network.part_threshold(from));
      for (std::size_t p = 0; p < width; ++p) rows[p] += column[p] * low_;
    }
    for (std::size_t p = 0; digit == 0 && p < parts_; ++p) {
      rows[p] -= static_cast<Number>(network.part_threshold(p));
    }
    for (std::size_t bit = 0; bit < parts_in(digit); ++bit) {
      Number* const column = rows + (width << bit);
      for (std::size_t p = 0; p < width; ++p) column[p] *= 1 - low_;
      // Downwards, so that the column itself is overwritten last.
      for (std::size_t at = width << bit; at > 0;) {
        at -= width;
        for (std::size_t p = 0; p < width; ++p) column[at + p] = rows[at + p] + column[p];
      }
    }
  }

  /// Re(x* h) over the parts of digit `a` at value x, where h is the row of digit `b` at value y.
  SumOf<Number> coupling(std::size_t a, std::size_t x, std::size_t b, std::size_t y) const {
    SumOf<Number> sum = 0;
    for (std::size_t bit = 0; bit < parts_in(a); ++bit) {
      sum += rows_[row_at(b, y) + a * bits_ + bit] * ((x >> bit & 1) != 0 ? 1 : low_);
    }
    return sum;
  }

  /// E_S = Re(s* T) - Re(s* h), in the order in which `energy` reads it.
  void fill_pairs() {
    const std::size_t values = std::size_t{1} << bits_;
    for (std::size_t a = 0; a < digits_; ++a) {
      for (std::size_t x = 0; x < values; ++x) {
        pairs_.push_back(rows_[row_at(a, x) + parts_] - coupling(a, x, a, x));
      }
      for (std::size_t b = 0; b < a; ++b) {
        for (std::size_t xy = 0; xy < values * values; ++xy) {
          const std::size_t x = xy >> bits_;
          const std::size_t y = xy & (values - 1);
          pairs_.push_back(-coupling(a, x, b, y) - coupling(b, y, a, x));
        }
      }
    }
  }

  std::size_t parts_;
  int low_;
  std::size_t digits_;
  std::size_t bits_;
  /// By digit, then its value, then part; after the parts comes the share of Re(s* T).
  std::vector<Number> rows_;
  std::vector<SumOf<Number>> pairs_;
};

/// The same values from the plain reference.
class ReferenceEvaluator {
 public:
  explicit ReferenceEvaluator(const Network& network) : network_(network) {}

  Field<Integer> field(StateIndex state) const;
  Integer energy(StateIndex state) const;

 private:
  const Network& network_;
};

/// Enough bits for the magnitude of any field.
std::size_t field_bits(const Network& network);

/// Calls `use` with the network's `Evaluator`.
template <class Use>
auto with_evaluator(const Network& network, Needs needs, Use use) {
  const std::size_t bits = field_bits(network);
  if (bits < 64) return use(Evaluator<std::int64_t>(network, needs));
  // 62 fields, four times over, need eight bits more.
  if (bits < 120) return use(Evaluator<Int128>(network, needs));
  if (bits < 247) return use(Evaluator<Int256>(network, needs));
  return use(Evaluator<Integer>(network, needs));
}

}  // namespace hopcube::theory
