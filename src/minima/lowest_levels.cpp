#include "minima/lowest_levels.hpp"

#include <optional>

namespace hopcube::minima {
namespace {

/// The lowest joint energy that involves an open level.
std::optional<Integer> lowest_open_energy(const LowestLevels& a, const LowestLevels& b) {
  std::optional<Integer> lowest;
  for (const auto& [open, other] : {std::pair{&a, &b}, std::pair{&b, &a}}) {
    if (!open->last_is_open) continue;
    const Integer energy = open->counts.rbegin()->first + other->counts.begin()->first;
    if (!lowest || energy < *lowest) lowest = energy;
  }
  return lowest;
}

}  // namespace

LowestLevels join_levels(const LowestLevels& whole, const Component& component,
                         const LowestLevels& part, std::size_t levels, std::size_t top) {
  const std::optional<Integer> open = lowest_open_energy(whole, part);
  LowestLevels joined;
  auto& counts = joined.counts;
  for (const auto& [first_energy, first_count] : whole.counts) {
    for (const auto& [second_energy, second_count] : part.counts) {
      const Integer energy = first_energy + second_energy;
      if (open && energy > *open) break;
      if (counts.size() == levels && energy > counts.rbegin()->first) break;
      counts[energy] += first_count * second_count;
      if (counts.size() > levels) counts.erase(std::prev(counts.end()));
    }
  }
  const Integer& last = counts.rbegin()->first;
  joined.last_is_open = open == last;
  Listing& listing = joined.listing = join_listings(whole.listing, component, part.listing, top);
  while (listing.size() > 1 && (listing.back().energy > last || listing.back().energy == open)) {
    listing.pop_back();
  }
  return joined;
}

}  // namespace hopcube::minima
