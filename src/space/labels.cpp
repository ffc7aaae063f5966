#include "hopcube/space/labels.hpp"

#include <algorithm>
#include <cmath>

#include "hopcube/model/refusal.hpp"
#include "hopcube/runtime/parallel.hpp"

#include "space/census_builder.hpp"
#include "space/image_bitmap.hpp"

namespace hopcube {
namespace {

/// Replaces the registry's numbers by places in the census, and puts cycle states at depth 0.
void renumber_labels(const space::OrbitMap& map, const space::Registry& registry,
                     StateLabels& labels) {
  std::vector<std::uint32_t> place(registry.size());
  for (std::uint32_t k = 0; const Attractor& attractor : labels.census.attractors) {
    place[labels.attractor[attractor.first_state]] = k++;
  }
  for (std::uint32_t& attractor : labels.attractor.span()) attractor = place[attractor];
  for (AttractorId id = 0; id < registry.size(); ++id) {
    for (const StateIndex state : registry.cycle(id)) labels.depth[map.original(state)] = 0;
  }
}

}  // namespace

StateLabels label_states(const Network& network, const Rule& rule, const Resources& resources) {
  using namespace space;
  require_one_successor(rule);
  const double bytes = std::ldexp(8, static_cast<int>(std::min<std::size_t>(network.parts(), 900)));
  resources.require_memory(bytes, "labelling every state");
  if (network.parts() > 32) {
    throw Refusal("states are labelled one by one up to 2^32 of them, not 2^{}", network.parts());
  }
  const OrbitMap map(network, rule, Symmetry(network.parts(), 1));
  const Plan plan(map, {.always_garden = true}, resources, bytes);
  Basins basins(map, plan);
  ImageBitmap bitmap(map.size());
  StateLabels labels{.census = {},
                     .attractor = ZeroedArray<std::uint32_t>(map.size()),
                     .depth = ZeroedArray<std::uint32_t>(map.size())};

  const std::uint64_t batch = std::min<std::uint64_t>(map.size(), 1024);
  const std::uint64_t task_size = std::min(map.size(), 32 * batch);
  parallel_for(plan.resources, "labelling states", map.size() / task_size,
               [&](auto task, auto worker) {
                 Images images;
                 images.resize(batch);
                 for (StateIndex state = task * task_size; state < (task + 1) * task_size;) {
                   map.stepper().step_range(state, images.states);
                   bitmap.mark(images.states);
                   for (const Fate next : basins.add(worker, images)) {
                     const StateIndex original = map.original(state++);
                     labels.attractor[original] = next.attractor;
                     labels.depth[original] = next.depth + 1;
                   }
                 }
               });
  basins.gather();
  labels.census = finish_census(map, basins, plan, all_attractors, bitmap.count());
  renumber_labels(map, basins.registry(), labels);
  return labels;
}

}  // namespace hopcube
