// The asynchronous graph as lists, and its attractors by plain searches. Slow by design.
#pragma once

#include <cstdint>
#include <vector>

#include "hopcube/model/network.hpp"
#include "hopcube/model/rule.hpp"

namespace hopcube::reference {

/// By state: the other states that the update of one neuron leads to, in the neurons' order.
using Successors = std::vector<std::vector<StateIndex>>;

Successors async_graph(const Network& network, const Rule& rule);

struct TerminalComponent {
  /// In rising order.
  std::vector<StateIndex> states;
  std::uint64_t weak_basin = 0;
  std::uint64_t strong_basin = 0;
};

/// In the order of their smallest states.
std::vector<TerminalComponent> terminal_components(const Successors& graph);

/// By state: the chance that a random walk from a uniform start first meets a terminal component
/// there. By elimination, in cubic time.
std::vector<double> absorbed_mass(const Successors& graph);

}  // namespace hopcube::reference
