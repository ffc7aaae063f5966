#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <span>

#include "minima/lowest_levels.hpp"

namespace hopcube::minima {

/// Collects what a search finds, from any thread, and tells it which energies still matter.
class Tally {
 public:
  /// Wants the lowest `levels` energies and the first `top` states. A level is given up, with all
  /// above it, once it has more than `max_count` states.
  Tally(const SpinSystem& system, std::size_t levels, std::size_t top, std::uint64_t max_count);

  /// Takes note that a state has this energy, without counting it.
  void hint(const Listed& found);
  /// Counts the orbit of each state. No orbit may come twice.
  void count(std::span<const Listed> found);

  /// The highest energy that still matters; empty while any does.
  std::optional<Integer> cutoff() const;
  /// A state of the lowest energy met, of which there must be one; a counted one if there is any.
  Listed best() const;

  /// The listing holds no state of an open level.
  LowestLevels take();

 private:
  /// The count at this energy, or null if it does not matter.
  std::uint64_t* level_of(const Listed& found);

  Orbits orbits_;
  Integer step_;
  std::size_t levels_;
  std::uint64_t max_count_;
  mutable std::mutex mutex_;
  std::map<Integer, std::uint64_t> counts_;
  std::optional<Integer> cutoff_;
  std::optional<Listed> best_;
  Shortlist shortlist_;
};

}  // namespace hopcube::minima
