#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "hopcube/trajectory/walker.hpp"

namespace hopcube {

/// Where a trajectory ends: it enters a cycle of `length` states after `transient` steps.
struct Ending {
  std::uint64_t transient = 0;
  std::uint64_t length = 0;

  friend bool operator==(const Ending&, const Ending&) = default;
};

constexpr std::uint64_t max_step_limit = 1'000'000'000'000'000;

/// Refuses a limit of 0, or one past `max_step_limit`.
void check_step_limit(std::uint64_t limit);

/// Finds exact endings in bounded memory, which it keeps from one trajectory to the next.
class CycleFinder {
 public:
  static constexpr std::size_t default_history_bytes = 8 << 20;

  /// `on_steps` hears of the steps taken, a few hundred at a time, and may throw to cancel.
  explicit CycleFinder(std::function<void(std::uint64_t steps)> on_steps = {},
                       std::size_t history_bytes = default_history_bytes)
      : on_steps_(std::move(on_steps)), history_words_(history_bytes / sizeof(Word)) {}

  /// The ending, if and only if transient + length <= limit: that is, if a state comes back within
  /// the limit. Under a random schedule only a fixed point ends a trajectory.
  std::optional<Ending> find(Walker& walker, PackedView start, std::uint64_t limit);

  /// The most memory that `find` takes, with the default history.
  static double bytes_for(std::size_t neurons, std::uint64_t limit);

 private:
  /// What the history showed.
  enum class Search { repeat, no_repeat, tie };

  bool step(Walker& walker, std::span<Word> state, std::uint64_t time);
  Search search_history(Walker& walker, PackedView start, std::uint64_t steps, bool use_symmetry,
                        Ending& ending);
  std::uint32_t record(std::size_t time, PackedView parts, std::size_t symmetry_order);
  bool same_entry(std::size_t a, std::size_t b) const;
  Ending ending_from(std::size_t earlier, std::size_t later) const;
  std::optional<Ending> find_fixed_point(Walker& walker, PackedView start, std::uint64_t limit);
  std::optional<Ending> find_by_brent(Walker& walker, PackedView start, std::uint64_t limit);

  struct Slot {
    std::uint32_t hash;
    std::uint32_t time;
  };

  std::function<void(std::uint64_t)> on_steps_;
  std::size_t history_words_;
  std::uint64_t steps_taken_ = 0;
  PackedState state_;
  /// The states so far, each turned so that its first neuron is high, and how it was before.
  std::vector<Word> history_;
  std::vector<std::uint8_t> first_neurons_;
  /// The last time with each hash.
  std::vector<Slot> slots_;
};

}  // namespace hopcube
