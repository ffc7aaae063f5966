#include "minima/listing.hpp"

#include <algorithm>
#include <queue>
#include <utility>

namespace hopcube::minima {

void Shortlist::offer(Listed entry) {
  if (heap_.size() == limit_) {
    if (limit_ == 0 || !(entry < heap_.front())) return;
    std::pop_heap(heap_.begin(), heap_.end());
    heap_.pop_back();
  }
  heap_.push_back(std::move(entry));
  std::push_heap(heap_.begin(), heap_.end());
}

Listing Shortlist::take() {
  std::sort_heap(heap_.begin(), heap_.end());
  return std::exchange(heap_, {});
}

Listing join_listings(const Listing& whole, const Component& component, Listing part,
                      std::size_t limit) {
  for (Listed& entry : part) {
    entry.state = component.embed(entry.state);
    entry.tied = component.embed(entry.tied);
  }
  struct Pair {
    Listed joined;
    std::size_t in_whole;
    std::size_t in_part;

    bool operator<(const Pair& other) const { return other.joined < joined; }
  };
  // Energies add and so do indices, so a pair comes after its two predecessors.
  std::priority_queue<Pair> next;
  const auto push = [&](std::size_t a, std::size_t b) {
    if (a == whole.size() || b == part.size()) return;
    const Listed& x = whole[a];
    const Listed& y = part[b];
    next.push({{x.energy + y.energy, x.state ^ y.state, x.tied ^ y.tied}, a, b});
  };
  Listing joined;
  for (push(0, 0); !next.empty() && joined.size() < limit;) {
    const Pair pair = next.top();
    next.pop();
    joined.push_back(pair.joined);
    push(pair.in_whole + 1, pair.in_part);
    if (pair.in_whole == 0) push(0, pair.in_part + 1);
  }
  return joined;
}

}  // namespace hopcube::minima
