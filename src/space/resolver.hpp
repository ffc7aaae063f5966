#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "space/orbit_map.hpp"
#include "space/registry.hpp"

namespace hopcube::space {

/// Finds the fates of states. One thread's own.
///
/// A batch of walkers steps together, so that the steps are vector work and the cache misses
/// overlap. A walker stops at a state in the memo, or on closing a cycle (Brent's method). The
/// paths are then unwound, which gives every state on them its fate and puts that in the memo.
class Resolver {
 public:
  /// The most memory that the paths of a batch take, unless a single path is longer.
  static constexpr std::size_t scratch_bytes = 2 << 20;

  /// Walkers take `blind_steps` before they turn to the memo. Each costs a step, and leaves the
  /// memo about a quarter as many states to hold.
  Resolver(const OrbitMap& map, Registry& registry, Memo& memo, std::size_t blind_steps);

  void resolve(std::span<const StateIndex> states, std::span<Fate> fates);

 private:
  /// Resolves with no blind steps, in batches that fit the scratch space.
  void walk(std::span<const StateIndex> states, std::span<Fate> fates);
  /// For the walkers at these places, whose blind steps ended on a cycle and may have gone along
  /// it.
  void discount_steps_on_cycles(std::span<const StateIndex> states,
                                std::span<const std::uint32_t> arrived, std::span<Fate> fates);
  /// Returns false if the paths outgrew the scratch space.
  bool walk_batch(std::span<const StateIndex> states, std::span<Fate> fates);
  /// Looks the visits from `begin` up in the memo, and adds a visit for the next step of each miss.
  void advance(std::size_t begin, std::size_t level);
  void make_room(std::size_t visits);
  /// Gives their fates to visits that have closed cycles of this length.
  void enter_cycles(std::span<const std::uint32_t> closers, std::size_t length);
  /// The fate of a state from that of its successor.
  Fate step_back(StateIndex state, Fate next) const;

  const OrbitMap& map_;
  Registry& registry_;
  Memo& memo_;
  /// Walkers in a batch. It starts small, while the memo is empty and paths are long.
  std::size_t batch_size_ = 16;

  /// The visits of a batch, level after level: the state, its fate, and the visit before it.
  std::size_t visits_ = 0;
  std::vector<StateIndex> states_;
  std::vector<Fate> fates_;
  std::vector<std::uint32_t> parents_;
  /// The state that the walker would have to meet again to close a cycle.
  std::vector<StateIndex> anchors_;

  /// For `resolve`: the states after each blind step, and the walkers that need more than the memo.
  std::vector<std::vector<StateIndex>> ahead_;
  std::vector<std::uint32_t> places_;
  std::vector<std::span<const StateIndex>> cycles_;
  std::vector<Fate> missed_fates_;

  /// For `enter_cycles`.
  std::vector<std::uint32_t> closers_;
  std::vector<StateIndex> going_round_;
  std::vector<StateIndex> cycle_states_;
};

}  // namespace hopcube::space
