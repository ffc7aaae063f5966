#include "hopcube/kernel/stepper.hpp"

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
  tables_ = std::make_shared<GateTables>(network, rule);
}

void Stepper::step(std::span<StateIndex> states) const {
  if (blocks_.size() == 1) return update(~StateIndex{0}, states);
  for (const StateIndex mask : blocks_) update(mask, states);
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
  for (const StateIndex mask : blocks().subspan(1)) update(mask, successors);
}

}  // namespace hopcube
