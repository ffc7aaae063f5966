// Closures by a queue of pages. Each page is made stable while its masks are in the cache, and
// first in, first out spreads the work outwards from where the set began.
#include "hopcube/async/state_set.hpp"

#include <utility>

namespace hopcube {

StateSet::StateSet(const Moves& moves)
    : moves_(moves), tiles_(moves.tiles()), pages_(((moves.tiles() - 1) >> page_bits) + 1) {}

std::uint64_t StateSet::size() const {
  std::uint64_t count = 0;
  for (const std::size_t page : used_pages_) {
    count += count_states(&tiles_[page << page_bits], pages_[page].used);
  }
  return count;
}

void StateSet::insert_word(std::size_t index, std::uint64_t states) {
  if (states == 0) return;
  const std::size_t tile = index / 4;
  tiles_[tile][index % 4] |= states;
  schedule(tile >> page_bits, moves_.around(tile % 64));
  note_change(tile >> page_bits, TileMask{1} << tile % 64);
}

void StateSet::clear() {
  all_used_tiles([&](std::size_t tile) {
    tiles_[tile] = {};
    return true;
  });
  for (const std::size_t page : used_pages_) pages_[page] = {};
  for (const std::size_t page : queue_) pages_[page] = {};
  used_pages_.clear();
  queue_.clear();
}

void StateSet::close(Closure closure, const std::function<void(std::uint64_t)>& on_pages) {
  constexpr std::uint64_t pages_between_reports = 1024;
  if (closure == Closure::trap) {
    for (const std::size_t page : used_pages_) schedule(page, pages_[page].used);
  }
  for (std::uint64_t visits = 1; !queue_.empty(); ++visits) {
    const std::size_t page = queue_.front();
    queue_.pop_front();
    TileMask pending = std::exchange(pages_[page].pending, 0);
    if (closure == Closure::trap) pending &= pages_[page].used;
    const TileMask changed = moves_.settle(closure, tiles_.data(), page, pending);
    if (changed != 0) note_change(page, changed);
    if (visits % pages_between_reports == 0 && on_pages) on_pages(pages_between_reports);
  }
}

void StateSet::append_to(std::vector<StateIndex>& states, std::uint64_t most) {
  all_words([&](std::size_t index, std::uint64_t bits) {
    for (; bits != 0 && most > 0; bits &= bits - 1, --most) {
      states.push_back(64 * index + std::countr_zero(bits));
    }
    return most > 0;
  });
}

void StateSet::schedule(std::size_t page, TileMask tiles) {
  if (pages_[page].pending == 0) queue_.push_back(page);
  pages_[page].pending |= tiles;
}

void StateSet::note_change(std::size_t page, TileMask tiles) {
  if (pages_[page].used == 0) used_pages_.push_back(page);
  pages_[page].used |= tiles;
  const std::size_t width = moves_.width();
  for (std::size_t hop = 1; hop < pages_.size(); hop <<= width) {
    for (std::size_t move = 1; move < 2 * width; ++move) schedule(page ^ move * hop, tiles);
  }
}

}  // namespace hopcube
