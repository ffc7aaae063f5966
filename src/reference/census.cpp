#include "hopcube/reference/census.hpp"

#include <algorithm>
#include <utility>

namespace hopcube::reference {

Flow flow(const Network& network, const Rule& rule) {
  std::vector<StateIndex> successor(std::size_t{1} << network.parts());
  for (StateIndex state = 0; state < successor.size(); ++state) {
    successor[state] = to_index(step(network, rule, to_state(state, network.parts())).next);
  }
  return flow(std::move(successor));
}

Flow flow(std::vector<StateIndex> successor) {
  const std::size_t size = successor.size();
  Flow result{std::move(successor), std::vector<StateIndex>(size),
              std::vector<std::uint64_t>(size)};
  std::vector<bool> seen(size);
  for (StateIndex start = 0; start < size; ++start) {
    std::vector<StateIndex> path;
    StateIndex state = start;
    for (; !seen[state]; state = result.successor[state]) {
      seen[state] = true;
      path.push_back(state);
    }
    // A path that runs into itself ends in a new cycle.
    const auto cycle = std::find(path.begin(), path.end(), state);
    if (cycle != path.end()) {
      const StateIndex smallest = *std::min_element(cycle, path.end());
      std::for_each(cycle, path.end(), [&](StateIndex s) { result.ends_at[s] = smallest; });
    }
    std::for_each(std::make_reverse_iterator(cycle), path.rend(), [&](StateIndex s) {
      result.ends_at[s] = result.ends_at[result.successor[s]];
      result.depth[s] = result.depth[result.successor[s]] + 1;
    });
  }
  return result;
}

}  // namespace hopcube::reference
