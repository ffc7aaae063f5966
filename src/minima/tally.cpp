#include "minima/tally.hpp"

namespace hopcube::minima {

Tally::Tally(const SpinSystem& system, std::size_t levels, std::size_t top, std::uint64_t max_count)
    : orbits_(system.size(), system.symmetry()),
      step_(system.energy_step()),
      levels_(levels),
      max_count_(max_count),
      shortlist_(top) {}

std::uint64_t* Tally::level_of(const Listed& found) {
  if (cutoff_ && found.energy > *cutoff_) return nullptr;
  const auto [level, is_new] = counts_.try_emplace(found.energy, 0);
  if (level == counts_.begin() && level->second == 0) best_ = found;
  if (is_new) {
    if (counts_.size() > levels_) counts_.erase(std::prev(counts_.end()));
    const auto& [highest, count] = *counts_.rbegin();
    if (counts_.size() == levels_ && count <= max_count_) cutoff_ = highest;
  }
  return &level->second;
}

void Tally::hint(const Listed& found) {
  const std::lock_guard lock(mutex_);
  level_of(found);
}

void Tally::count(std::span<const Listed> found) {
  const std::lock_guard lock(mutex_);
  for (Listed entry : found) {
    std::uint64_t* const count = level_of(entry);
    if (count == nullptr) continue;
    for (std::size_t k = 0; k < orbits_.order(); ++k, entry.state = orbits_.next(entry.state)) {
      shortlist_.offer(entry);
    }
    *count += orbits_.order();
    if (*count > max_count_) {
      counts_.erase(counts_.upper_bound(entry.energy), counts_.end());
      cutoff_ = entry.energy - step_;
    }
  }
}

std::optional<Integer> Tally::cutoff() const {
  const std::lock_guard lock(mutex_);
  return cutoff_;
}

Listed Tally::best() const {
  const std::lock_guard lock(mutex_);
  return *best_;
}

LowestLevels Tally::take() {
  LowestLevels lowest{{counts_.begin(), counts_.end()}, false, shortlist_.take()};
  auto& [highest, count] = *lowest.counts.rbegin();
  lowest.last_is_open = count > max_count_;
  if (lowest.last_is_open) count = max_count_;
  std::erase_if(lowest.listing,
                [&](const Listed& entry) { return cutoff_ && entry.energy > *cutoff_; });
  return lowest;
}

}  // namespace hopcube::minima
