// The hot loop of asynchronous reachability. A tile only ever pulls from its neighbours: in other
// tiles for parts 8 and up, in other words for parts 6 and 7, and in the same word below that.
// A trap is the complement of the backward closure of a complement.
#include <algorithm>
#include <bit>

#include "hopcube/kernel/moves.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/moves_simd.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hopcube::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::uint64_t, 4> words;
using Bits = hn::Vec<decltype(words)>;

/// The words of a tile from `word` on, each exchanged for the one at its index ^ `turn`.
HWY_INLINE Bits load_turned(const Tile& tile, std::size_t word, std::size_t turn) {
  const std::size_t lanes = hn::Lanes(words);
  const Bits bits = hn::LoadU(words, &tile[word ^ (turn & ~(lanes - 1))]);
  if (turn % lanes == 0) return bits;
  const Bits from = hn::Xor(hn::Iota(words, 0), hn::Set(words, turn % lanes));
  return hn::TableLookupLanes(bits, hn::IndicesFromVec(words, from));
}

/// Exchanges the bits of the states that differ in one part below 6.
template <int Part>
HWY_INLINE Bits exchange(Bits bits) {
  const Bits low = hn::Set(words, low_in_word[Part]);
  return hn::Or(hn::ShiftLeft<1 << Part>(hn::And(bits, low)),
                hn::And(hn::ShiftRight<1 << Part>(bits), low));
}

template <std::size_t Width, Closure Kind>
class Relaxer {
 public:
  Relaxer(const Moves& moves, Tile* set)
      : masks_(moves.of_tile(0).data()), stride_(moves.of_tile(0).size()), set_(set) {}

  /// Takes the moves of the parts below `end` into account once. Returns whether the tile changed.
  HWY_INLINE bool relax(std::size_t tile, std::size_t end) const {
    bool changed = false;
    for (std::size_t word = 0; word < 4; word += hn::Lanes(words)) {
      const Bits before = growing(hn::LoadU(words, &set_[tile][word]));
      Bits bits = hn::Or(before, across(tile, word, 6, 0, 1));
      if (Width == 1) bits = hn::Or(bits, across(tile, word, 7, 0, 2));
      std::size_t hop = std::size_t{1} << (end - tile_bits);
      for (std::size_t part = end; part > tile_bits;) {
        part -= Width;
        hop >>= Width;
        bits = hn::Or(bits, across(tile, word, part, hop, 0));
      }
      bits = within<0>(bits, masks_ + tile * stride_, word);
      hn::StoreU(growing(bits), words, &set_[tile][word]);
      changed |= !hn::AllTrue(words, hn::Eq(bits, before));
    }
    return changed;
  }

  HWY_INLINE void prefetch(std::size_t tile) const {
    for (std::size_t part = 0; part < stride_; part += 2)
      hwy::Prefetch(masks_ + tile * stride_ + part);
  }

  /// Whether the tile has no room to change.
  HWY_INLINE bool is_full(std::size_t tile) const {
    Bits all = hn::Not(hn::Zero(words));
    for (std::size_t word = 0; word < 4; word += hn::Lanes(words)) {
      all = hn::And(all, growing(hn::LoadU(words, &set_[tile][word])));
    }
    return hn::AllTrue(words, hn::Eq(all, hn::Not(hn::Zero(words))));
  }

 private:
  static HWY_INLINE Bits growing(Bits bits) { return Kind == Closure::trap ? hn::Not(bits) : bits; }

  /// The states at which a neuron flips exactly the parts in `move`.
  static HWY_INLINE Bits making(std::size_t move, const Tile* masks, std::size_t word,
                                std::size_t turn = 0) {
    const Bits re = load_turned(masks[0], word, turn);
    if (Width == 1) return re;
    const Bits im = load_turned(masks[1], word, turn);
    if (move == 3) return hn::And(re, im);
    return move == 1 ? hn::AndNot(im, re) : hn::AndNot(re, im);
  }

  /// What the neuron from `part` on adds, where flipping that part changes the tile's index by
  /// `hop` and the word's by `turn`.
  HWY_INLINE Bits across(std::size_t tile, std::size_t word, std::size_t part, std::size_t hop,
                         std::size_t turn) const {
    const Bits first = pull<1>(tile, word, part, hop, turn);
    if (Width == 1) return first;
    return hn::Or3(first, pull<2>(tile, word, part, hop, turn),
                   pull<3>(tile, word, part, hop, turn));
  }

  template <std::size_t Move>
  HWY_INLINE Bits pull(std::size_t tile, std::size_t word, std::size_t part, std::size_t hop,
                       std::size_t turn) const {
    const std::size_t other = tile ^ Move * hop;
    const Bits edges = Kind == Closure::forward
                           ? making(Move, masks_ + other * stride_ + part, word, Move * turn)
                           : making(Move, masks_ + tile * stride_ + part, word);
    return hn::And(edges, growing(load_turned(set_[other], word, Move * turn)));
  }

  /// Adds what the neurons from `Part` up to 6 add, each building on the one before.
  template <int Part>
  static HWY_INLINE Bits within(Bits bits, const Tile* masks, std::size_t word) {
    const Bits first = along<Part, 1>(bits, masks, word);
    if constexpr (Width == 2) {
      bits = hn::Or3(bits, along<Part, 2>(bits, masks, word), along<Part, 3>(bits, masks, word));
    }
    bits = hn::Or(bits, first);
    if constexpr (Part + Width < 6) bits = within<Part + Width>(bits, masks, word);
    return bits;
  }

  template <int Part, std::size_t Move>
  static HWY_INLINE Bits along(Bits bits, const Tile* masks, std::size_t word) {
    const Bits edges = making(Move, masks + Part, word);
    if (Kind == Closure::forward) bits = hn::And(bits, edges);
    if constexpr (Move % 2 == 1) bits = exchange<Part>(bits);
    if constexpr (Move >= 2) bits = exchange<Part + 1>(bits);
    return Kind == Closure::forward ? bits : hn::And(bits, edges);
  }

  const Tile* masks_;
  std::size_t stride_;
  Tile* set_;
};

template <std::size_t Width, Closure Kind>
TileMask settle_with(const Moves& moves, Tile* set, std::size_t page, TileMask pending) {
  const Relaxer<Width, Kind> relaxer(moves, set);
  const std::size_t first = page << page_bits;
  TileMask full = 0;
  for (TileMask rest = pending; rest != 0; rest &= rest - 1) {
    const auto place = static_cast<std::size_t>(std::countr_zero(rest));
    full |= TileMask{relaxer.is_full(first + place)} << place;
  }
  pending &= ~full;
  // The first round finds the masks in memory, so it fetches them a few tiles ahead.
  TileMask ahead = pending;
  for (int lead = 0; lead < 3; ++lead) ahead &= ahead - 1;

  TileMask changed = 0;
  for (std::size_t end = moves.of_tile(0).size(); pending != 0;) {
    TileMask again = 0;
    for (; pending != 0; pending &= pending - 1, ahead &= ahead - 1) {
      if (ahead != 0) relaxer.prefetch(first + std::countr_zero(ahead));
      const auto place = static_cast<std::size_t>(std::countr_zero(pending));
      const TileMask moved = relaxer.relax(first + place, end) ? ~TileMask{0} : 0;
      changed |= moved & TileMask{1} << place;
      full |= TileMask{relaxer.is_full(first + place)} << place;
      again = (again & ~(TileMask{1} << place)) | (moved & moves.around(place));
    }
    pending = again & ~full;
    // Other pages stand still meanwhile, so later rounds need only the moves within this one.
    end = std::min(end, tile_bits + page_bits);
  }
  return changed;
}

template <Closure Kind>
TileMask settle_with(const Moves& moves, Tile* set, std::size_t page, TileMask pending) {
  return moves.width() == 2 ? settle_with<2, Kind>(moves, set, page, pending)
                            : settle_with<1, Kind>(moves, set, page, pending);
}

}  // namespace

TileMask settle_page(const Moves& moves, Closure closure, Tile* set, std::size_t page,
                     TileMask pending) {
  if (closure == Closure::forward) return settle_with<Closure::forward>(moves, set, page, pending);
  if (closure == Closure::trap) return settle_with<Closure::trap>(moves, set, page, pending);
  return settle_with<Closure::backward>(moves, set, page, pending);
}

/// Here only to be compiled with the CPU's population count.
std::uint64_t count_page(const Tile* page, TileMask tiles) {
  std::uint64_t count = 0;
  for (; tiles != 0; tiles &= tiles - 1) {
    for (const std::uint64_t word : page[std::countr_zero(tiles)]) count += hwy::PopCount(word);
  }
  return count;
}

}  // namespace hopcube::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hopcube {

HWY_EXPORT(settle_page);
HWY_EXPORT(count_page);

std::uint64_t count_states(const Tile* page, TileMask tiles) {
  return HWY_DYNAMIC_DISPATCH(count_page)(page, tiles);
}

TileMask Moves::settle(Closure closure, Tile* set, std::size_t page, TileMask pending) const {
  return HWY_DYNAMIC_DISPATCH(settle_page)(*this, closure, set, page, pending);
}

}  // namespace hopcube
#endif
