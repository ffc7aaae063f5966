// One breadth-first search backwards from all attractors. A state is visited when it is first met,
// which fixes its depth, and once more if a second attractor turns out to be in reach.
#include "hopcube/async/labels.hpp"

#include <deque>

#include "hopcube/async/attractors.hpp"
#include "hopcube/runtime/parallel.hpp"

namespace hopcube {

AsyncLabels label_async_states(const Network& network, const Rule& rule,
                               const Resources& resources) {
  const Moves moves = make_moves(network, rule, resources, 8 * 24);
  AsyncLabels labels;
  labels.census = take_async_census(network, rule, {.max_states = ~std::uint64_t{0}}, resources);
  const std::uint64_t count = labels.census.state_count;
  labels.attractor = ZeroedArray<std::uint32_t>(count);
  labels.depth = ZeroedArray<std::uint32_t>(count);

  std::vector<bool> met(count);
  std::deque<std::uint32_t> queue;
  const auto meet = [&](StateIndex state, std::uint32_t attractor, std::uint32_t depth) {
    if (!met[state]) {
      met[state] = true;
      labels.attractor[state] = attractor;
      labels.depth[state] = depth;
    } else if (labels.attractor[state] != attractor &&
               labels.attractor[state] != several_attractors) {
      labels.attractor[state] = several_attractors;
    } else {
      return;
    }
    queue.push_back(static_cast<std::uint32_t>(state));
  };
  for (std::uint32_t k = 0; const AsyncAttractor& attractor : labels.census.attractors) {
    for (const StateIndex state : labels.census.states_of(attractor)) meet(state, k, 0);
    ++k;
  }

  Progress progress(resources, "labels", 2 * count);
  for (std::uint64_t visits = 1; !queue.empty(); queue.pop_front(), ++visits) {
    const StateIndex state = queue.front();
    for (std::size_t part = 0; part < moves.parts(); part += moves.width()) {
      for (StateIndex move = 1; move < 2 * moves.width(); ++move) {
        const StateIndex before = state ^ move << part;
        if (moves.move_of(before, part) != move) continue;
        meet(before, labels.attractor[state], labels.depth[state] + 1);
      }
    }
    if (visits % 65536 == 0) progress.advance(65536);
  }
  return labels;
}

}  // namespace hopcube
