// The hot loops of the sieve. None has a branch that depends on a single state, apart from doubt.
#include <utility>

#include "kernel/sieve_tables.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/image_sieve_simd.cpp"
#include <hwy/foreach_target.h>

#include "kernel/lane_packer-inl.hpp"
#include "kernel/row_signs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hopcube::HWY_NAMESPACE {
namespace {

constexpr hn::Rebind<std::uint32_t, UpToEight> words;
using Words = hn::Vec<decltype(words)>;
using Scratch = ImageSieve::Scratch;

/// Appends the nonzero words and their origins to the `kept` in the scratch.
HWY_INLINE void keep_nonzero(Words bits, Words origins, Scratch& scratch, std::size_t& kept) {
  const LanePacker nonzero(hn::RebindMask(UpToEight(), hn::Not(hn::Eq(bits, hn::Zero(words)))));
  nonzero.store(bits, &scratch.survivors[kept]);
  nonzero.store(origins, &scratch.origins[kept]);
  kept += nonzero.count();
}

/// A pair of halves is high << 16 | low, each counted within its group.
template <std::size_t Gates>
std::size_t and_bitsets(const SieveTables& tables, std::size_t begin, std::size_t end,
                        Scratch& scratch) {
  const std::size_t stride = tables.gates;
  const std::size_t width = tables.width;
  const std::uint16_t* bitsets = &tables.high.bitsets[begin * stride];
  const std::int16_t* row = &tables.high.rows[begin * width];
  Words origins = hn::ShiftLeft<5>(hn::Iota(words, 0));
  std::size_t kept = 0;
  for (; begin < end; ++begin, bitsets += stride, row += width) {
    __builtin_prefetch(row, 0, 2);
    __builtin_prefetch(row + width - 1, 0, 2);
    for (std::uint32_t word = 0; word < SieveTables::tile_words; word += hn::Lanes(words)) {
      const std::uint32_t* const passing = &scratch.passing[word];
      Words bits = hn::Load(words, passing + 2 * std::size_t{bitsets[0]});
#pragma GCC unroll 20
      for (std::size_t gate = 1; gate < Gates; ++gate) {
        bits = hn::And(bits, hn::Load(words, passing + 2 * std::size_t{bitsets[gate]}));
      }
      keep_nonzero(bits, hn::Add(origins, hn::Set(words, 32 * word)), scratch, kept);
    }
    origins = hn::Add(origins, hn::Set(words, 1 << 16));
  }
  return kept;
}

template <std::size_t... Fewer>
constexpr auto and_bitsets_by_gates(std::index_sequence<Fewer...> /*counts*/) {
  return std::array{&and_bitsets<Fewer + 1>...};
}

/// Lists the pair at each set bit of the survivors, with its halves multiplied by `row_bytes`. Each
/// round takes the lowest bit of every word, which a conversion to float locates.
HWY_INLINE std::size_t list_pairs(Scratch& scratch, std::size_t live, std::uint32_t row_bytes,
                                  std::uint32_t* pairs) {
  std::size_t listed = 0;
  while (live != 0) {
    hn::StoreU(hn::Zero(words), words, &scratch.survivors[live]);
    std::size_t kept = 0;
    for (std::size_t at = 0; at < live; at += hn::Lanes(words)) {
      const Words bits = hn::Load(words, &scratch.survivors[at]);
      const Words origins = hn::Load(words, &scratch.origins[at]);
      const Words rest = hn::And(bits, hn::Sub(bits, hn::Set(words, 1)));
      const auto lowest = hn::BitCast(hn::RebindToSigned<UpToEight>(), hn::Xor(bits, rest));
      const Words exponent =
          hn::ShiftRight<23>(hn::BitCast(words, hn::ConvertTo(UpToEight(), lowest)));
      const Words bit = hn::And(hn::Add(exponent, hn::Set(words, 1)), hn::Set(words, 31));
      hn::StoreU(hn::Mul(hn::Add(origins, bit), hn::Set(words, row_bytes)), words,
                 pairs + listed + at);
      keep_nonzero(rest, origins, scratch, kept);
    }
    listed += std::exchange(live, kept);
  }
  return listed;
}

/// Replaces each pair by the place of its update in the window.
template <std::size_t Width>
HWY_NOINLINE void place_updates(const SieveTables& tables, Window window, std::size_t first_low,
                                std::size_t first_high, std::span<std::uint32_t> pairs) {
  using Signs = RowSigns<Width>;
  constexpr std::size_t row_bytes = Width * sizeof(std::int16_t);
  const auto* const lows = reinterpret_cast<const char*>(&tables.low.rows[first_low * Width]);
  const auto* const highs = reinterpret_cast<const char*>(&tables.high.rows[first_high * Width]);
#pragma GCC unroll 4
  for (std::uint32_t& pair : pairs) {
    const std::size_t low = pair & 0xffff;
    const std::size_t high = pair >> 16;
    const std::array rows{reinterpret_cast<const std::int16_t*>(lows + low),
                          reinterpret_cast<const std::int16_t*>(highs + high)};
    auto least = Signs::no_doubt(1);
    StateIndex update = Signs::negative(rows, least);
    if constexpr (Width > 32) {
      if (HWY_UNLIKELY(Signs::in_doubt(least, 1))) {
        const StateIndex high_half = tables.high.halves[first_high + high / row_bytes];
        update = tables.stepper.step(high_half << tables.low_bits |
                                     tables.low.halves[first_low + low / row_bytes]);
      }
      update = std::min(update ^ window.first, window.size());
    }
    pair = static_cast<std::uint32_t>(update);
  }
  if constexpr (Width == 32) {
    const Words first = hn::Set(words, static_cast<std::uint32_t>(window.first));
    const Words outside = hn::Set(words, static_cast<std::uint32_t>(window.size()));
    for (std::size_t at = 0; at < pairs.size(); at += hn::Lanes(words)) {
      hn::StoreU(hn::Min(hn::Xor(hn::LoadU(words, &pairs[at]), first), outside), words, &pairs[at]);
    }
  }
}

}  // namespace

std::size_t sift_high_halves(const SieveTables& tables, Window window,
                             const SieveTables::Group& tile, std::size_t begin, std::size_t end,
                             Scratch& scratch, std::uint32_t* out) {
  static constexpr auto by_gates =
      and_bitsets_by_gates(std::make_index_sequence<SieveTables::most_gates>());
  const std::size_t gates = tables.stepper.parts() - window.bits;
  const std::size_t live = by_gates[gates - 1](tables, begin, end, scratch);
  const auto row_bytes = static_cast<std::uint32_t>(tables.width * sizeof(std::int16_t));
  const std::span pairs(out, list_pairs(scratch, live, row_bytes, out));
  (tables.width == 32 ? place_updates<32> : place_updates<48>)(tables, window, tile.begin, begin,
                                                               pairs);
  return pairs.size();
}

}  // namespace hopcube::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hopcube {

HWY_EXPORT(sift_high_halves);

std::size_t sift_batch(const SieveTables& tables, Window window, const SieveTables::Group& tile,
                       std::size_t begin, std::size_t end, ImageSieve::Scratch& scratch,
                       std::uint32_t* out) {
  return HWY_DYNAMIC_DISPATCH(sift_high_halves)(tables, window, tile, begin, end, scratch, out);
}

}  // namespace hopcube
#endif
