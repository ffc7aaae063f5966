// The method of the four Russians. Each neuron's fields are scaled so that no sum of entries passes
// 32,000 by more than its rounding. An entry is rounded once, from 32 bits, so a field is off by
// half a unit for each table, plus the rounded network's own slack at this scale.
#include <algorithm>
#include <bit>
#include <cstdlib>

#include "hopcube/kernel/rounded_network.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/tabulated_fields_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernel/lane_bits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hopcube::HWY_NAMESPACE {
namespace {

using Tables = TabulatedFields::Tables;
constexpr std::size_t half_line = TabulatedFields::line_neurons;
constexpr std::size_t widest_digit = TabulatedFields::widest_digit;
constexpr std::size_t max_width = 2 * TabulatedFields::max_neurons;

/// Scaled fields, with 16 bits after the point, in the order of a table's row. Unsigned, because
/// the difference of two of them may wrap.
using ScaledRow = std::array<std::uint32_t, max_width>;
using Scales = std::array<std::uint32_t, TabulatedFields::max_neurons>;

constexpr std::size_t real_lane(std::size_t neuron) {
  return neuron + neuron / half_line * half_line;
}

Scales scales_of(const RoundedNetwork& network) {
  Scales scales{};
  for (std::size_t j = 0; j < network.neurons; ++j) {
    const RoundedWeight* const column = &network.weight(0, j);
    for (std::size_t i = 0; i < network.stride; ++i) {
      scales[i] += std::abs(column[i].re) + std::abs(column[i].im);
    }
  }
  for (std::size_t i = 0; i < network.stride; ++i) {
    const auto bias = std::max(std::abs(network.biases[0][i]), std::abs(network.biases[1][i]));
    scales[i] = (32000U << 16) / (scales[i] + bias + network.slacks[i] + 1);
  }
  return scales;
}

/// What the part at this bit adds to the fields when its value is 1.
void scale_column(const RoundedNetwork& network, const Scales& scales, std::size_t bit,
                  ScaledRow& row) {
  const RoundedWeight* const column = &network.weight(0, bit / 2);
  const auto [re_factor, im_factor] = bit % 2 == 0 ? std::array{1, 0} : std::array{0, 1};
  for (std::size_t first = 0; first < network.stride; first += RoundedNetwork::lanes) {
    std::uint32_t* const out = &row[real_lane(first)];
    for (std::size_t k = 0; k < RoundedNetwork::lanes; ++k) {
      const auto [re, im] = column[first + k];
      out[k] = (re * re_factor - im * im_factor) * scales[first + k];
      out[k + half_line] = (im * re_factor + re * im_factor) * scales[first + k];
    }
  }
}

/// Visits the digit's values in Gray code order, so that each row is the last plus one column.
void fill_table(const RoundedNetwork& network, const Scales& scales, TabulatedFields::Digit digit,
                ScaledRow sums, Tables& tables) {
  const std::size_t width = tables.width;
  std::array<ScaledRow, widest_digit> moves;
  for (int b = 0; b < std::popcount(digit.mask); ++b) {
    const std::size_t bit = 64 * digit.word + digit.shift + b;
    const bool absent = bit % 2 == 1 && network.alphabet != Alphabet::complex;
    std::fill_n(moves[b].begin(), width, 0);
    if (absent) continue;
    scale_column(network, scales, bit, moves[b]);
    if (network.alphabet == Alphabet::binary) continue;
    for (std::size_t k = 0; k < width; ++k) {
      sums[k] -= moves[b][k];
      moves[b][k] *= 2;
    }
  }
  const hn::CappedTag<std::uint32_t, half_line> wide;
  const hn::RebindToSigned<decltype(wide)> wide_signed;
  const hn::Rebind<std::int16_t, decltype(wide)> narrow;
  for (std::uint32_t count = 0; count <= digit.mask; ++count) {
    std::int16_t* const row = &tables.rows[(digit.first_row + (count ^ count >> 1)) * width];
    std::uint32_t* const move = moves[count == digit.mask ? 0 : std::countr_one(count)].data();
    for (std::size_t k = 0; k < width; k += hn::Lanes(wide)) {
      const auto sum = hn::LoadU(wide, &sums[k]);
      const auto step = hn::LoadU(wide, move + k);
      hn::StoreU(hn::DemoteTo(narrow, hn::ShiftRight<16>(hn::BitCast(wide_signed, sum))), narrow,
                 row + k);
      hn::StoreU(hn::Add(sum, step), wide, &sums[k]);
      hn::StoreU(hn::Sub(hn::Zero(wide), step), wide, move + k);
    }
  }
}

}  // namespace

void fill_tables(const RoundedNetwork& network, Tables& tables) {
  const Scales scales = scales_of(network);
  ScaledRow half;
  half.fill(1U << 15);
  ScaledRow biased = half;
  for (std::size_t i = 0; i < network.neurons; ++i) {
    const std::size_t slack =
        (network.slacks[i] * scales[i] >> 16) + 1 + (tables.digits.size() + 1) / 2;
    for (std::size_t part = 0; part < 2; ++part) {
      biased[real_lane(i) + part * half_line] += network.biases[part][i] * scales[i];
      tables.rows[real_lane(i) + part * half_line] = static_cast<std::int16_t>(slack);
    }
  }
  for (std::size_t k = 0; k < tables.digits.size(); ++k) {
    fill_table(network, scales, tables.digits[k], k == 0 ? biased : half, tables);
  }
}

void sum_rows(const Tables& tables, const Word* state, SignWord* signs) {
  const std::size_t width = tables.width;
  const std::int16_t* const slacks = tables.rows.data();
  std::array<const std::int16_t*, max_width / 4> rows;
  std::size_t count = 0;
  for (const auto& [word, shift, mask, first_row] : tables.digits) {
    rows[count++] = slacks + (first_row + (state[word] >> shift & mask)) * width;
  }
  const hn::CappedTag<std::int16_t, half_line> d;
  SignWord word{};
  for (std::size_t neuron = 0; 2 * neuron < width; neuron += hn::Lanes(d)) {
    const std::size_t lane = real_lane(neuron);
    auto re = hn::Zero(d);
    auto im = hn::Zero(d);
#pragma GCC unroll 4
    for (std::size_t k = 0; k < count; ++k) {
      re = hn::Add(re, hn::LoadU(d, rows[k] + lane));
      im = hn::Add(im, hn::LoadU(d, rows[k] + lane + half_line));
    }
    const auto slack = hn::LoadU(d, slacks + lane);
    const std::size_t shift = 2 * (neuron % neurons_per_word);
    if (shift == 0) word = {};
    word.negative |= sign_pairs(d, hn::Add(re, slack), hn::Add(im, slack)) << shift;
    word.not_positive |= sign_pairs(d, hn::Sub(re, slack), hn::Sub(im, slack)) << shift;
    signs[neuron / neurons_per_word] = word;
  }
}

std::int32_t row_field(const RoundedNetwork& network, const RoundedWeight* row, bool imaginary,
                       const Word* state) {
  const hn::CappedTag<std::int32_t, RoundedNetwork::lanes> d;
  static constexpr std::array<std::int32_t, 8> real_bit{1,      1 << 2,  1 << 4,  1 << 6,
                                                        1 << 8, 1 << 10, 1 << 12, 1 << 14};
  const auto own_bit = hn::LoadU(d, real_bit.data());
  const auto [low_im, low_re] = factors_of(network.alphabet, 0, true);
  auto sum = hn::Zero(d);
  for (std::size_t j = 0; j < network.stride; j += hn::Lanes(d)) {
    const auto codes = hn::Set(
        d, static_cast<std::uint16_t>(state[j / neurons_per_word] >> 2 * (j % neurons_per_word)));
    const auto x = hn::IfThenElse(hn::TestBit(codes, own_bit), hn::Set(d, 1), hn::Set(d, low_re));
    const auto y = hn::IfThenElse(hn::TestBit(hn::ShiftRight<1>(codes), own_bit), hn::Set(d, 1),
                                  hn::Set(d, low_im));
    const auto pairs = hn::LoadU(d, reinterpret_cast<const std::int32_t*>(row + j));
    const auto re = hn::ShiftRight<16>(hn::ShiftLeft<16>(pairs));
    const auto im = hn::ShiftRight<16>(pairs);
    sum = hn::Add(sum, imaginary ? hn::Add(hn::Mul(re, y), hn::Mul(im, x))
                                 : hn::Sub(hn::Mul(re, x), hn::Mul(im, y)));
  }
  return hn::GetLane(hn::SumOfLanes(d, sum));
}

}  // namespace hopcube::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hopcube {

HWY_EXPORT(fill_tables);
HWY_EXPORT(sum_rows);
HWY_EXPORT(row_field);

namespace {

/// Cuts the state into digits of at most `most` bits. Returns the number of rows.
std::size_t cut_digits(std::size_t bits, std::size_t most,
                       std::vector<TabulatedFields::Digit>& digits) {
  digits.clear();
  std::uint32_t rows = 1;
  for (std::uint32_t bit = 0; bit < bits;) {
    const std::size_t left = std::min<std::size_t>(bits - bit, 64 - bit % 64);
    const std::size_t size = left / ((left + most - 1) / most);
    digits.push_back({bit / 64, bit % 64, (1U << size) - 1, rows});
    rows += 1U << size;
    bit += size;
  }
  return rows;
}

}  // namespace

void TabulatedFields::build(const RoundedNetwork& network) {
  // The widest digits whose tables stay in a second-level cache of 512 KiB.
  constexpr std::size_t cached_bytes = 320 << 10;
  tables_.width = (network.neurons + line_neurons - 1) / line_neurons * 2 * line_neurons;
  std::size_t size = 0;
  for (std::size_t most = widest_digit; most >= 4; --most) {
    size = cut_digits(2 * network.neurons, most, tables_.digits) * tables_.width;
    if (size * sizeof(std::int16_t) <= cached_bytes) break;
  }
  if (tables_.rows.size() < size) tables_.rows = ZeroedArray<std::int16_t>(size);
  HWY_DYNAMIC_DISPATCH(fill_tables)(network, tables_);
  rows_.assign(network.neurons * network.stride, {});
  for (std::size_t j = 0; j < network.neurons; ++j) {
    for (std::size_t i = 0; i < network.neurons; ++i)
      rows_[i * network.stride + j] = network.weight(i, j);
  }
}

std::int32_t TabulatedFields::field(const RoundedNetwork& network, std::size_t bit,
                                    PackedView state) const {
  return network.biases[bit % 2][bit / 2] +
         HWY_DYNAMIC_DISPATCH(row_field)(network, &rows_[bit / 2 * network.stride], bit % 2 == 1,
                                         state.data());
}

void TabulatedFields::signs(PackedView state, std::span<SignWord> signs) const {
  HWY_DYNAMIC_DISPATCH(sum_rows)(tables_, state.data(), signs.data());
}

}  // namespace hopcube
#endif
