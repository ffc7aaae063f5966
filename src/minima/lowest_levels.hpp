// The lowest energies of a system with their states, and how those of components combine.
#pragma once

#include <cstddef>
#include <map>

#include "minima/listing.hpp"

namespace hopcube::minima {

struct LowestLevels {
  /// The number of states at each energy.
  std::map<Integer, Integer> counts;
  /// Whether the last count is only a lower bound. That level then lists only its first state if it
  /// is the lowest, and otherwise none.
  bool last_is_open = false;
  Listing listing;
};

/// The lowest `levels` of a system made of `whole` and one more component, with `top` states.
LowestLevels join_levels(const LowestLevels& whole, const Component& component,
                         const LowestLevels& part, std::size_t levels, std::size_t top);

}  // namespace hopcube::minima
