// The first few of very many states, in the one order that every output uses.
#pragma once

#include <cstddef>
#include <vector>

#include "minima/spin_system.hpp"

namespace hopcube::minima {

struct Listed {
  Integer energy;
  Spins state;
  /// The spins whose field is zero, where a search records them.
  Spins tied{};

  bool ties_are(bool high) const { return (tied & state) == (high ? tied : Spins{}); }

  friend bool operator<(const Listed& a, const Listed& b) {
    return a.energy != b.energy ? a.energy < b.energy : a.state < b.state;
  }
};

/// Sorted.
using Listing = std::vector<Listed>;

/// Keeps the first `limit` of the distinct states that it is offered, in whatever order.
class Shortlist {
 public:
  explicit Shortlist(std::size_t limit) : limit_(limit) {}

  void offer(Listed entry);
  Listing take();

 private:
  std::size_t limit_;
  Listing heap_;
};

/// The first `limit` states that join one of `whole` with one of the component's.
Listing join_listings(const Listing& whole, const Component& component, Listing part,
                      std::size_t limit);

}  // namespace hopcube::minima
