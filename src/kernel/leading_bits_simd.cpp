#include <numbers>

#include "hopcube/kernel/leading_bits.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/leading_bits_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hopcube::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::uint32_t, RoundedNetwork::lanes> words;
constexpr hn::RebindToSigned<decltype(words)> integers;
constexpr hn::RebindToFloat<decltype(words)> reals;
using Words = hn::Vec<decltype(words)>;
using Reals = hn::Vec<decltype(reals)>;

HWY_INLINE Words all(std::size_t word) { return hn::Set(words, static_cast<std::uint32_t>(word)); }

HWY_INLINE Words mix(Words x) {
  x = hn::Mul(hn::Xor(x, hn::ShiftRight<16>(x)), all(mix32_first));
  x = hn::Mul(hn::Xor(x, hn::ShiftRight<15>(x)), all(mix32_second));
  return hn::Xor(x, hn::ShiftRight<16>(x));
}

/// sin(pi x) for |x| <= 1/2, within 4e-6.
HWY_INLINE Reals sine(Reals half_turns) {
  const Reals angle = hn::Mul(half_turns, hn::Set(reals, std::numbers::pi_v<float>));
  const Reals square = hn::Mul(angle, angle);
  Reals sum = hn::Set(reals, 1.0F / 362880);
  for (const float term : {-1.0F / 5040, 1.0F / 120, -1.0F / 6, 1.0F}) {
    sum = hn::MulAdd(sum, square, hn::Set(reals, term));
  }
  return hn::Mul(sum, angle);
}

HWY_INLINE Words from_polar_pairs(Words pairs) {
  const Reals half = hn::Set(reals, 0.5F);
  const auto middle = [&](Words high_half) HWY_ATTR {
    return hn::Add(hn::ConvertTo(reals, hn::ShiftRight<16>(hn::BitCast(integers, high_half))),
                   half);
  };
  const Reals magnitude = middle(hn::ShiftLeft<16>(pairs));
  const Reals phase = hn::Mul(middle(pairs), hn::Set(reals, 1.0F / 32768));
  const auto part = [&](Reals half_turns) HWY_ATTR {
    const auto rounded = hn::NearestInt(hn::Mul(magnitude, sine(half_turns)));
    return hn::BitCast(words, hn::Min(rounded, hn::Set(integers, 32767)));
  };
  const Reals to_upright = hn::Sub(half, hn::Abs(phase));
  return hn::Or(hn::And(part(to_upright), all(0xffff)),
                hn::ShiftLeft<16>(part(hn::CopySign(hn::Sub(half, hn::Abs(to_upright)), phase))));
}

}  // namespace

void fill_weights(const LeadingBits bits, std::uint64_t row_keys, std::uint64_t column_keys,
                  std::uint32_t* HWY_RESTRICT scratch, RoundedNetwork& network) {
  const std::size_t stride = network.stride;
  const std::size_t lanes = hn::Lanes(words);
  std::uint32_t* const rows = scratch;
  std::uint32_t* const columns = scratch + stride;
  for (std::size_t i = 0; i < stride; ++i) rows[i] = line_key(row_keys, i);
  for (std::size_t i = 0; i < stride; ++i) columns[i] = line_key(column_keys, i);

  const Words whole = all(bits.signed_range);
  const Words halved = all((bits.positive_range | bits.negative_range) & 0x7fff7fff);
  const Words lowered = all((bits.signed_range | bits.negative_range) & 0x80008000);
  const auto in_range = [&](Words word) HWY_ATTR {
    return hn::Xor(hn::Or(hn::And(word, whole), hn::And(hn::ShiftRight<1>(word), halved)), lowered);
  };
  auto* const weights = reinterpret_cast<std::uint32_t*>(network.columns.data());
  for (std::size_t j = 0; j < network.neurons; ++j) {
    const Words row = all(rows[j]);
    const Words column = all(columns[j]);
    const auto own = [&](std::size_t i) HWY_ATTR {
      return in_range(mix(hn::Add(hn::LoadU(words, rows + i), column)));
    };
    // A complement serves as the negative: it is within 1 of it, and -32768 has one.
    const auto below = [&](std::size_t i) HWY_ATTR {
      Words image =
          hn::Xor(in_range(mix(hn::Add(row, hn::LoadU(words, columns + i)))), all(bits.negated));
      if (bits.braided) image = hn::RotateRight<16>(image);
      if (bits.mirrored == ~0U) return image;
      return hn::Or(hn::And(all(bits.mirrored), image), hn::AndNot(all(bits.mirrored), own(i)));
    };
    std::uint32_t* const out = weights + j * stride;
    std::size_t i = 0;
    for (; i < stride && (i + lanes <= j || bits.mirrored == 0); i += lanes) {
      hn::StoreU(own(i), words, out + i);
    }
    if (i < stride) {
      const auto is_below =
          hn::Lt(hn::Set(integers, static_cast<std::int32_t>(j - i)), hn::Iota(integers, 0));
      hn::StoreU(hn::IfThenElse(hn::RebindMask(words, is_below), below(i), own(i)), words, out + i);
    }
    for (i += lanes; i < stride; i += lanes) hn::StoreU(below(i), words, out + i);
    out[j] &= ~bits.zero_diagonal;
  }
  for (std::size_t k = 0; bits.polar && k < network.neurons * stride; k += lanes) {
    hn::StoreU(from_polar_pairs(hn::LoadU(words, weights + k)), words, weights + k);
  }
}

void weights_to_integers(const std::array<IntegerComponent, 2> components, RoundedNetwork& network,
                         std::vector<std::uint32_t>& open_columns) {
  open_columns.clear();
  for (std::size_t j = 0; j < network.neurons; ++j) {
    auto* const column = reinterpret_cast<std::uint32_t*>(&network.weight(0, j));
    auto any_open = hn::FirstN(words, 0);
    for (std::size_t i = 0; i < network.stride; i += hn::Lanes(words)) {
      const auto diagonal = static_cast<std::int32_t>(j - i);
      const auto is_below =
          hn::RebindMask(words, hn::Lt(hn::Set(integers, diagonal), hn::Iota(integers, 0)));
      Words carries = hn::Zero(words);
      const auto integer = [&](Words leading, const IntegerComponent& component) HWY_ATTR {
        const Words scaled = hn::Mul(leading, all(component.count));
        // The trailing bits add less than `count`.
        carries = hn::Or(carries, hn::Xor(scaled, hn::Add(scaled, all(component.count - 1))));
        const Words value = hn::Add(hn::ShiftRight<16>(scaled), all(component.low));
        if (component.mirror >= 0) return value;
        return hn::IfThenElse(is_below, hn::Sub(hn::Zero(words), value), value);
      };
      const Words pair = hn::Xor(hn::LoadU(words, column + i), all(0x80008000));
      const Words re = hn::And(integer(hn::And(pair, all(0xffff)), components[0]), all(0xffff));
      const Words im = hn::ShiftLeft<16>(integer(hn::ShiftRight<16>(pair), components[1]));
      const auto is_open = hn::Not(hn::Eq(hn::ShiftRight<16>(carries), hn::Zero(words)));
      any_open = hn::Or(any_open, is_open);
      hn::StoreU(hn::IfThenElse(is_open, all(0x8000), hn::Or(re, im)), words, column + i);
    }
    if (!hn::AllFalse(words, any_open)) open_columns.push_back(static_cast<std::uint32_t>(j));
  }
}

}  // namespace hopcube::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hopcube {

HWY_EXPORT(fill_weights);
HWY_EXPORT(weights_to_integers);

void leading_bits_to_integers(const std::array<IntegerComponent, 2>& components,
                              RoundedNetwork& network, std::vector<std::uint32_t>& open_columns) {
  HWY_DYNAMIC_DISPATCH(weights_to_integers)(components, network, open_columns);
}

void fill_leading_bits(const LeadingBits& bits, std::uint64_t row_keys, std::uint64_t column_keys,
                       std::vector<std::uint32_t>& scratch, RoundedNetwork& network) {
  if (scratch.size() < 2 * network.stride) scratch.resize(2 * network.stride);
  HWY_DYNAMIC_DISPATCH(fill_weights)(bits, row_keys, column_keys, scratch.data(), network);
}

}  // namespace hopcube
#endif
