#include "hopcube/trajectory/exact_rows.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "hopcube/kernel/leading_bits.hpp"
#include "hopcube/model/refusal.hpp"

namespace hopcube {
namespace {

std::size_t magnitude_bits(std::int64_t value) {
  return std::bit_width(static_cast<std::uint64_t>(std::abs(value)));
}

using hopcube::magnitude_bits;

/// Within 1 of value / 2^shift.
template <class Number>
Number shifted(const Number& value, std::size_t shift) {
  return value >> shift;
}

Integer shifted(const Integer& value, std::size_t shift) {
  return value.sign() * (abs(value) >> shift);
}

/// A threshold past the limit outweighs every weight, and so does the limit.
template <class Sum>
std::int32_t bias_of(const Sum& threshold) {
  const Sum limit = RoundedNetwork::max_bias;
  return -static_cast<std::int32_t>(std::clamp<Sum>(threshold, -limit, limit));
}

/// Shifts the row into 16 bits, which moves each of its numbers by less than 1.
template <class Weight, class Sum>
void round_row(std::span<const Weight> row, const std::array<Sum, 2>& threshold, std::size_t neuron,
               RoundedNetwork& rounded) {
  std::size_t bits = 15;
  for (const auto& [re, im] : row) bits = std::max({bits, magnitude_bits(re), magnitude_bits(im)});
  const std::size_t shift = bits - 15;
  for (std::size_t j = 0; const auto& [re, im] : row) {
    rounded.weight(neuron, j++) = {static_cast<std::int16_t>(shifted(re, shift)),
                                   static_cast<std::int16_t>(shifted(im, shift))};
  }
  for (std::size_t part = 0; part < 2; ++part) {
    rounded.biases[part][neuron] = bias_of<Sum>(shifted(threshold[part], shift));
  }
  const std::size_t terms = row.size() * parts_per_neuron(rounded.alphabet) + 1;
  rounded.slacks[neuron] = shift == 0 ? 0 : static_cast<std::int32_t>(terms);
}

/// One part of the row's product with the state. Weights are summed by their neuron's code first,
/// which leaves no multiplication and no branch in the loop.
template <class Sum, class Weight>
Sum row_product(std::span<const Weight> row, Alphabet alphabet, bool imaginary, PackedView state) {
  std::array<std::array<Sum, 2>, 4> sums{};
  for (std::size_t j = 0; const auto& [re, im] : row) {
    auto& sum = sums[code_of(state, j++)];
    sum[0] += re;
    sum[1] += im;
  }
  Sum total = 0;
  for (unsigned code = 0; code < 4; ++code) {
    const PairFactors factors = factors_of(alphabet, code, imaginary);
    total += sums[code][0] * factors.re + sums[code][1] * factors.im;
  }
  return total;
}

std::span<const Gaussian> row_of(const Network& network, std::size_t neuron) {
  return {&network.weight(neuron, 0), network.neurons()};
}

bool fits_machine_integers(const Network& network) {
  const auto fits = [](const Gaussian& value, std::size_t bits) {
    return magnitude_bits(value.re) <= bits && magnitude_bits(value.im) <= bits;
  };
  for (std::size_t i = 0; i < network.neurons(); ++i) {
    const auto narrow = [&](const Gaussian& weight) { return fits(weight, 63); };
    if (!fits(network.threshold(i), 120) || !std::ranges::all_of(row_of(network, i), narrow)) {
      return false;
    }
  }
  return true;
}

LeadingBits leading_bits_of(const Pattern& pattern) {
  LeadingBits bits{.braided = pattern.braided(), .polar = pattern.polar()};
  for (std::size_t k = 0; k < 2; ++k) {
    const std::uint32_t half = 0xffffU << 16 * k;
    const auto [mirror, range] = pattern.components()[k];
    if (range.low < 0) (range.high > 0 ? bits.signed_range : bits.negative_range) |= half;
    if (range.low == 0 && range.high > 0) bits.positive_range |= half;
    if (mirror != 0) bits.mirrored |= half;
    if (mirror < 0) bits.negated |= half;
    if (pattern.source(0, 0, k).sign == 0) bits.zero_diagonal |= half;
  }
  return bits;
}

}  // namespace

double ExactRows::bytes_for(std::size_t neurons) {
  return static_cast<double>(neurons * neurons * (sizeof(NarrowWeight) + sizeof(RoundedWeight)));
}

void ExactRows::resize(std::size_t neurons, Alphabet alphabet) {
  if (neurons > RoundedNetwork::max_neurons) {
    throw Refusal("a trajectory takes at most {} neurons, not {}", RoundedNetwork::max_neurons,
                  neurons);
  }
  rounded_.resize(neurons, alphabet);
  if (rows_.size() < neurons * neurons) rows_ = ZeroedArray<NarrowWeight>(neurons * neurons);
  row_is_ready_.assign(neurons, false);
  thresholds_.clear();
  wide_ = nullptr;
  draw_ = nullptr;
}

void ExactRows::assign(const Network& network) {
  const std::size_t n = network.neurons();
  resize(n, network.alphabet());
  has_threshold_ = network.has_threshold();
  if (!fits_machine_integers(network)) wide_ = &network;
  for (std::size_t i = 0; i < n; ++i) {
    const auto& [re, im] = network.threshold(i);
    if (wide_ != nullptr) {
      round_row(row_of(network, i), std::array{re, im}, i, rounded_);
      continue;
    }
    thresholds_.insert(thresholds_.end(), {static_cast<Int128>(re), static_cast<Int128>(im)});
    std::ranges::transform(row_of(network, i), &rows_[i * n], [](const Gaussian& weight) {
      return NarrowWeight{static_cast<std::int64_t>(weight.re),
                          static_cast<std::int64_t>(weight.im)};
    });
  }
  if (wide_ == nullptr) round_narrow_rows();
}

void ExactRows::assign(const Draw& draw) {
  const Ensemble& ensemble = draw.pattern().ensemble();
  resize(draw.neurons(), ensemble.alphabet);
  draw_ = &draw;
  has_threshold_ = ensemble.thresholds;
  if (has_threshold_) {
    thresholds_.resize(2 * draw.neurons());
    for (std::size_t part = 0; part < draw.neurons() * parts_per_neuron(ensemble.alphabet);
         ++part) {
      thresholds_[bit_of(part, ensemble.alphabet)] = draw.threshold(part);
    }
  }
  const auto is_small = [](const Pattern::Component& component) {
    return component.range.largest_magnitude() <= IntegerComponent::largest;
  };
  const Pattern& pattern = draw.pattern();
  // With fewer digits, a weight is too far from the point that its leading bits name.
  if (!pattern.toeplitz() && !ensemble.integers && ensemble.digits >= 4) {
    round_leading_bits();
  } else if (!pattern.toeplitz() && std::ranges::all_of(pattern.components(), is_small)) {
    draw_small_integers();
  } else {
    round_narrow_rows();
  }
}

void ExactRows::draw_small_integers() {
  const Pattern& pattern = draw_->pattern();
  const LeadingBits bits{.signed_range = ~0U,
                         .mirrored = leading_bits_of(pattern).mirrored,
                         .braided = pattern.braided()};
  fill_leading_bits(bits, draw_->row_keys(), draw_->column_keys(), scratch_, rounded_);
  const auto component = [&](std::size_t k) {
    const auto [mirror, range] = pattern.components()[k];
    return IntegerComponent{static_cast<std::int32_t>(range.low),
                            static_cast<std::uint32_t>(range.size()), mirror};
  };
  leading_bits_to_integers({component(0), component(1)}, rounded_, open_columns_);

  const auto draw_in_full = [&](std::size_t i, std::size_t j) {
    const auto [re, im] = draw_->weight(i, j);
    rounded_.weight(i, j) = {static_cast<std::int16_t>(re), static_cast<std::int16_t>(im)};
  };
  for (std::size_t i = 0; i < rounded_.neurons; ++i) draw_in_full(i, i);
  for (const std::size_t j : open_columns_) {
    for (std::size_t i = 0; i < rounded_.neurons; ++i) {
      if (rounded_.weight(i, j).re == IntegerComponent::open) draw_in_full(i, j);
    }
  }
  for (std::size_t bit = 0; bit < thresholds_.size(); ++bit) {
    rounded_.biases[bit % 2][bit / 2] = bias_of(thresholds_[bit]);
  }
}

void ExactRows::round_narrow_rows() {
  for (std::size_t i = 0; i < rounded_.neurons; ++i) {
    const auto threshold = has_threshold_ ? std::array{thresholds_[2 * i], thresholds_[2 * i + 1]}
                                          : std::array<Int128, 2>{};
    round_row(narrow_row(i), threshold, i, rounded_);
  }
}

void ExactRows::round_leading_bits() {
  const Pattern& pattern = draw_->pattern();
  const LeadingBits bits = leading_bits_of(pattern);
  fill_leading_bits(bits, draw_->row_keys(), draw_->column_keys(), scratch_, rounded_);

  const double scale = 32768 / static_cast<double>(pattern.denominator());
  const auto scaled = [&](auto value, double limit) {
    return std::clamp(static_cast<double>(value) * scale, -limit, limit);
  };
  const Diagonal diagonal = pattern.ensemble().diagonal;
  if (diagonal != Diagonal::zero && (diagonal != Diagonal::free || bits.braided)) {
    for (std::size_t i = 0; i < rounded_.neurons; ++i) {
      const auto [re, im] = draw_->weight(i, i);
      rounded_.weight(i, i) = {static_cast<std::int16_t>(scaled(re, 32767)),
                               static_cast<std::int16_t>(scaled(im, 32767))};
    }
  }
  for (std::size_t bit = 0; bit < thresholds_.size(); ++bit) {
    rounded_.biases[bit % 2][bit / 2] =
        -static_cast<std::int32_t>(scaled(thresholds_[bit], RoundedNetwork::max_bias));
  }
  // Taking a point to the decimals moves it by up to one last place, and a polar weight by two. The
  // 3 covers the threshold and this conversion.
  const auto terms = static_cast<double>(rounded_.neurons * parts_per_neuron(rounded_.alphabet));
  std::ranges::fill(rounded_.slacks,
                    static_cast<std::int32_t>(terms * (bits.error() + 2 * scale)) + 3);
}

std::span<const ExactRows::NarrowWeight> ExactRows::narrow_row(std::size_t neuron) {
  const std::span row = rows_.span().subspan(neuron * rounded_.neurons, rounded_.neurons);
  if (draw_ != nullptr && !row_is_ready_[neuron]) {
    const bool shifts = draw_->pattern().toeplitz() && neuron > 0 && row_is_ready_[neuron - 1];
    if (shifts) std::copy_n(row.data() - row.size(), row.size() - 1, row.data() + 1);
    for (std::size_t j = 0; j < (shifts ? 1 : row.size()); ++j) row[j] = draw_->weight(neuron, j);
    row_is_ready_[neuron] = true;
  }
  return row;
}

Int128 ExactRows::narrow_field(std::size_t bit, PackedView state) {
  return row_product<Int128>(narrow_row(bit / 2), rounded_.alphabet, bit % 2 == 1, state) -
         (has_threshold_ ? thresholds_[bit] : 0);
}

Integer ExactRows::field(std::size_t bit, PackedView state) {
  if (wide_ == nullptr) return narrow_field(bit, state);
  const auto& [re, im] = wide_->threshold(bit / 2);
  return row_product<Integer>(row_of(*wide_, bit / 2), rounded_.alphabet, bit % 2 == 1, state) -
         (bit % 2 == 1 ? im : re);
}

int ExactRows::sign(std::size_t bit, PackedView state) {
  if (wide_ != nullptr) return field(bit, state).sign();
  const Int128 value = narrow_field(bit, state);
  return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0);
}

}  // namespace hopcube
