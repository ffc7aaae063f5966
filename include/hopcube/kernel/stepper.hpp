#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "hopcube/model/network.hpp"
#include "hopcube/model/rule.hpp"

namespace hopcube {

/// The most parts that a state index may have.
constexpr std::size_t max_indexed_parts = 62;

/// Refuses a network with more.
void require_indexable(const Network& network);

struct GateTables;

/// The exact successor function on state indices, on the widest SIMD that the CPU has. Any number
/// of threads may share one.
class Stepper {
 public:
  /// Refuses a network of more than `max_indexed_parts` parts.
  Stepper(const Network& network, const Rule& rule);

  std::size_t parts() const { return parts_; }

  /// The parts of each block of `Rule::blocks`, as masks.
  std::span<const StateIndex> blocks() const { return blocks_; }

  /// What every part would become, were all updated at once, for the states from `first` on. Any
  /// block's update is this under the block's mask. The cheapest way to cover many states.
  void update_range(StateIndex first, std::span<StateIndex> updated) const;

  /// Updates the parts in `mask` at once, in place.
  void update(StateIndex mask, std::span<StateIndex> states) const;

  /// Updates the blocks from number `first` on, one after another, in place.
  void sweep(std::size_t first, std::span<StateIndex> states) const;

  /// One parallel step or serial sweep, in place.
  void step(std::span<StateIndex> states) const;
  StateIndex step(StateIndex state) const;

  /// The same for the states from `first` on.
  void step_range(StateIndex first, std::span<StateIndex> successors) const;

 private:
  /// The same for blocks that come in the order of their parts.
  void sweep_upwards(StateIndex parts, std::span<StateIndex> states) const;

  std::size_t parts_;
  std::vector<StateIndex> blocks_;
  /// By part: its whole block, with all parts below. Empty unless the blocks go upwards.
  std::vector<StateIndex> through_block_;
  std::shared_ptr<const GateTables> tables_;
};

}  // namespace hopcube
