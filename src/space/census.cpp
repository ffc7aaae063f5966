#include "hopcube/space/census.hpp"

#include <cmath>

#include "hopcube/space/partial_census.hpp"

#include "space/permutation.hpp"
#include "space/plan.hpp"

namespace hopcube {

double Census::basin_entropy() const {
  double entropy = 0;
  for (const auto& [basin, count] : basin_sizes) {
    const double share = static_cast<double>(basin) / static_cast<double>(state_count);
    entropy -= static_cast<double>(count) * share * std::log2(share);
  }
  return entropy;
}

double Census::mean_transient() const {
  std::uint64_t total = 0;
  for (std::uint64_t depth = 0; const std::uint64_t states : transient_histogram) {
    total += depth++ * states;
  }
  return static_cast<double>(total) / static_cast<double>(state_count);
}

Census take_census(const Network& network, const Rule& rule, const Resources& resources,
                   const CensusOptions& options) {
  space::require_one_successor(rule);
  space::require_short_enough(network, resources);
  if (space::is_permutation(network, rule)) {
    return space::permutation_census(network, rule, resources, options.top);
  }
  PartialCensus census(network, rule, resources, options);
  census.run(0, census.pieces());
  return census.finish();
}

}  // namespace hopcube
