#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

#include "hopcube/kernel/moves.hpp"

namespace hopcube {

/// A set of states of an asynchronous network, at a bit a state. Every operation costs in
/// proportion to the tiles in use and not to the whole space, so small sets are cheap.
class StateSet {
 public:
  /// Empty. `moves` must outlive the set.
  explicit StateSet(const Moves& moves);

  bool contains(StateIndex state) const { return (word(state / 64) >> state % 64 & 1) != 0; }
  /// The states from 64 * `index` on.
  std::uint64_t word(std::size_t index) const { return tiles_[index / 4][index % 4]; }
  std::uint64_t size() const;

  void insert(StateIndex state) { insert_word(state / 64, std::uint64_t{1} << state % 64); }
  void insert_word(std::size_t index, std::uint64_t states);
  void clear();

  /// Applies the closure until the set is stable. After a backward or forward closure, repeating it
  /// looks only at what was inserted since. `on_pages` hears of the work done, and may throw.
  void close(Closure closure, const std::function<void(std::uint64_t)>& on_pages = {});

  /// Calls `visit(index, word)` for the words that hold a state, in rising order, while it returns
  /// true. Returns whether it always did.
  template <class Visit>
  bool all_words(Visit visit) {
    std::ranges::sort(used_pages_);
    return all_used_tiles([&](std::size_t tile) {
      for (std::size_t index = 4 * tile; index < 4 * tile + 4; ++index) {
        if (word(index) != 0 && !visit(index, word(index))) return false;
      }
      return true;
    });
  }

  /// Appends the `most` smallest states, in rising order.
  void append_to(std::vector<StateIndex>& states, std::uint64_t most);

 private:
  struct Page {
    /// The tiles that may hold a state.
    TileMask used = 0;
    /// The tiles that may not be stable. A page is in `queue_` exactly when it has some.
    TileMask pending = 0;
  };

  template <class Visit>
  bool all_used_tiles(Visit visit) const {
    for (const std::size_t page : used_pages_) {
      for (TileMask used = pages_[page].used; used != 0; used &= used - 1) {
        if (!visit(page << page_bits | std::countr_zero(used))) return false;
      }
    }
    return true;
  }

  void schedule(std::size_t page, TileMask tiles);
  /// Records a change and schedules the tiles of other pages that it can affect.
  void note_change(std::size_t page, TileMask tiles);

  const Moves& moves_;
  ZeroedArray<Tile> tiles_;
  std::vector<Page> pages_;
  std::vector<std::size_t> used_pages_;
  std::deque<std::size_t> queue_;
};

}  // namespace hopcube
