#include "hopcube/reference/async.hpp"

#include <algorithm>
#include <utility>

#include "hopcube/reference/dynamics.hpp"

namespace hopcube::reference {
namespace {

/// Breadth first, so the last state is one of the farthest.
std::vector<StateIndex> reachable(const Successors& graph, StateIndex from) {
  std::vector<char> seen(graph.size());
  std::vector<StateIndex> found{from};
  seen[from] = 1;
  for (std::size_t k = 0; k < found.size(); ++k) {
    for (const StateIndex next : graph[found[k]]) {
      if (std::exchange(seen[next], 1) == 0) found.push_back(next);
    }
  }
  return found;
}

Successors reversed(const Successors& graph) {
  Successors predecessors(graph.size());
  for (StateIndex state = 0; state < graph.size(); ++state) {
    for (const StateIndex next : graph[state]) predecessors[next].push_back(state);
  }
  return predecessors;
}

}  // namespace

Successors async_graph(const Network& network, const Rule& rule) {
  Successors graph(std::size_t{1} << network.parts());
  for (StateIndex state = 0; state < graph.size(); ++state) {
    for (std::size_t neuron = 0; neuron < network.neurons(); ++neuron) {
      const Step moved = update(network, rule, to_state(state, network.parts()), {neuron});
      if (to_index(moved.next) != state) graph[state].push_back(to_index(moved.next));
    }
  }
  return graph;
}

std::vector<TerminalComponent> terminal_components(const Successors& graph) {
  const Successors predecessors = reversed(graph);
  std::vector<TerminalComponent> components;
  std::vector<std::size_t> endings(graph.size());
  for (StateIndex state = 0; state < graph.size(); ++state) {
    // Go on to a state that cannot come back, until there is none.
    for (StateIndex pivot = state; endings[state] == 0;) {
      std::vector<StateIndex> ahead = reachable(graph, pivot);
      std::vector<char> behind(graph.size());
      for (const StateIndex other : reachable(predecessors, pivot)) behind[other] = 1;
      const auto beyond =
          std::find_if(ahead.rbegin(), ahead.rend(), [&](StateIndex s) { return behind[s] == 0; });
      if (beyond != ahead.rend()) {
        pivot = *beyond;
        continue;
      }
      std::ranges::sort(ahead);
      components.push_back({ahead});
      for (StateIndex other = 0; other < graph.size(); ++other) endings[other] += behind[other];
    }
  }
  for (TerminalComponent& component : components) {
    for (const StateIndex state : reachable(predecessors, component.states[0])) {
      ++component.weak_basin;
      if (endings[state] == 1) ++component.strong_basin;
    }
  }
  std::ranges::sort(components, {}, &TerminalComponent::states);
  return components;
}

std::vector<double> absorbed_mass(const Successors& graph) {
  const std::size_t count = graph.size();
  // Flows between states, and in the last row from the start. Rows need not sum to 1.
  std::vector<std::vector<double>> flow(count, std::vector<double>(count));
  flow.emplace_back(count, 1 / static_cast<double>(count));
  std::vector<bool> transient(count, true);
  for (const TerminalComponent& component : terminal_components(graph)) {
    for (const StateIndex state : component.states) transient[state] = false;
  }
  for (StateIndex state = 0; state < count; ++state) {
    for (const StateIndex next : graph[state]) flow[state][next] = 1;
  }
  for (StateIndex state = 0; state < count; ++state) {
    if (!transient[state]) continue;
    flow[state][state] = 0;
    double out = 0;
    for (const double amount : flow[state]) out += amount;
    for (std::size_t from = state + 1; from <= count; ++from) {
      const double share = std::exchange(flow[from][state], 0) / out;
      if (share == 0) continue;
      for (std::size_t to = 0; to < count; ++to) flow[from][to] += share * flow[state][to];
    }
  }
  return flow.back();
}

}  // namespace hopcube::reference
