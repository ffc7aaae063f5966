#include "hopcube/kernel/stepper.hpp"

#include <algorithm>
#include <bit>

#include "hopcube/model/refusal.hpp"

#include "kernel/gate_tables.hpp"

namespace hopcube {

void require_indexable(const Network& network) {
  if (network.parts() <= max_indexed_parts) return;
  throw Refusal("{} neurons are too many to index their states: the limit is {}", network.neurons(),
                max_indexed_parts / parts_per_neuron(network.alphabet()));
}

Stepper::Stepper(const Network& network, const Rule& rule) : parts_(network.parts()) {
  require_indexable(network);
  const std::size_t width = parts_per_neuron(network.alphabet());
  for (const Block& block : rule.blocks(network.neurons())) {
    StateIndex& mask = blocks_.emplace_back();
    for (const std::size_t neuron : block) mask |= StateIndex{2 * width - 1} << neuron * width;
  }
  StateIndex swept = 0;
  for (const StateIndex mask : blocks_) {
    swept |= mask;
    through_block_.resize(std::popcount(swept), swept);
  }
  const auto is_run = [](StateIndex parts) { return std::has_single_bit(parts + 1); };
  through_block_.resize(std::ranges::all_of(through_block_, is_run) ? 64 : 0, ~StateIndex{0});
  tables_ = std::make_shared<GateTables>(network, rule);
}

void Stepper::sweep(std::size_t first, std::span<StateIndex> states) const {
  if (first == blocks_.size()) return;
  if (!through_block_.empty()) {
    const StateIndex lowest = StateIndex{1} << std::countr_zero(blocks_[first]);
    return sweep_upwards((StateIndex{1} << parts_) - lowest, states);
  }
  for (const StateIndex mask : blocks().subspan(first)) update(mask, states);
}

void Stepper::step(std::span<StateIndex> states) const {
  blocks_.size() == 1 ? update(~StateIndex{0}, states) : sweep(0, states);
}

StateIndex Stepper::step(StateIndex state) const {
  step({&state, 1});
  return state;
}

void Stepper::step_range(StateIndex first, std::span<StateIndex> successors) const {
  update_range(first, successors);
  if (blocks_.size() == 1) return;
  const StateIndex opening = blocks_.front();
  for (StateIndex& state : successors) state = (state & opening) | (first++ & ~opening);
  sweep(1, successors);
}

}  // namespace hopcube
