#include "space/orbit_map.hpp"

#include <algorithm>

namespace hopcube::space {
namespace {

std::vector<std::size_t> update_sequence(const Order& order) {
  std::vector<std::size_t> neurons;
  for (const Block& block : order) neurons.insert(neurons.end(), block.begin(), block.end());
  if (order.size() == 1 || std::is_sorted(neurons.begin(), neurons.end())) neurons.clear();
  return neurons;
}

Stepper renumbered_stepper(const Network& network, Rule rule,
                           const std::vector<std::size_t>& neurons) {
  if (neurons.empty()) return {network, rule};
  const std::size_t n = neurons.size();
  std::vector<Gaussian> weights;
  std::vector<Gaussian> thresholds;
  for (const std::size_t to : neurons) {
    for (const std::size_t from : neurons) weights.push_back(network.weight(to, from));
    thresholds.push_back(network.threshold(to));
  }
  for (std::size_t next = 0; Block & block : rule.order) {
    for (std::size_t& neuron : block) neuron = next++;
  }
  return {Network({n, n, weights}, {n, 1, thresholds}, network.alphabet()), rule};
}

}  // namespace

OrbitMap::OrbitMap(const Network& network, const Rule& rule, const Symmetry& symmetry)
    : neurons_(update_sequence(rule.blocks(network.neurons()))),
      stepper_(renumbered_stepper(network, rule, neurons_)),
      symmetry_(symmetry) {}

StateIndex OrbitMap::original(StateIndex state) const {
  if (neurons_.empty()) return state;
  const std::size_t width = stepper_.parts() / neurons_.size();
  StateIndex moved = 0;
  for (const std::size_t neuron : neurons_) {
    moved |= (state & (2 * width - 1)) << neuron * width;
    state >>= width;
  }
  return moved;
}

}  // namespace hopcube::space
