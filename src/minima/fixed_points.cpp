#include "hopcube/minima/fixed_points.hpp"

#include "minima/stable_search.hpp"

namespace hopcube {

FixedPoints fixed_points(const Network& network, const Rule& rule, const SearchLimits& limits,
                         const Resources& resources) {
  minima::TreeWalk walk(limits, resources);
  const minima::StableStates found =
      minima::stable_states(minima::field_system(network), {rule}, walk);
  FixedPoints points{network.alphabet(), network.neurons(), rule, found.count, found.untied};
  for (const minima::Listed& entry : found.listing) {
    points.listed.push_back({entry.state.to_state(network.parts()), entry.tied.any()});
  }
  points.complete = !walk.stopped();
  return points;
}

}  // namespace hopcube
