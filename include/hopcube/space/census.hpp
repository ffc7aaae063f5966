// The census: every attractor and basin of a parallel or serial network, over all of its states.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "hopcube/model/network.hpp"
#include "hopcube/model/rule.hpp"
#include "hopcube/runtime/resources.hpp"

namespace hopcube {

/// A cycle and its basin. A basin includes its cycle, whose states have a transient of 0.
struct Attractor {
  /// The smallest state on the cycle. `Cycles` gives the others.
  StateIndex first_state = 0;
  std::uint64_t length = 0;
  std::uint64_t basin = 0;
  std::uint64_t longest_transient = 0;
  /// The sum of the transients over the basin.
  std::uint64_t total_transient = 0;

  double mean_transient() const {
    return static_cast<double>(total_transient) / static_cast<double>(basin);
  }
  friend bool operator==(const Attractor&, const Attractor&) = default;
};

/// The order of every listing: largest basin first, then smallest state.
inline bool listed_before(const Attractor& a, const Attractor& b) {
  return a.basin != b.basin ? a.basin > b.basin : a.first_state < b.first_state;
}

/// The attractors of one length.
struct CycleLength {
  std::uint64_t length = 0;
  std::uint64_t attractors = 0;
  std::uint64_t basin = 0;

  friend bool operator==(const CycleLength&, const CycleLength&) = default;
};

/// The attractors whose basins have one size.
struct BasinSize {
  std::uint64_t basin = 0;
  std::uint64_t attractors = 0;

  friend bool operator==(const BasinSize&, const BasinSize&) = default;
};

struct Census {
  std::uint64_t state_count = 0;
  std::uint64_t attractor_count = 0;
  /// States with no predecessor. Absent if a bit for each state did not fit in memory.
  std::optional<std::uint64_t> garden_of_eden;
  /// How many states are d steps from a cycle.
  std::vector<std::uint64_t> transient_histogram;
  /// Shortest first.
  std::vector<CycleLength> cycle_lengths;
  /// Largest first.
  std::vector<BasinSize> basin_sizes;
  /// The first `top` attractors under `listed_before`. The rest of the census covers them all.
  std::vector<Attractor> attractors;

  /// -sum p log2 p in bits, where p is a basin's share of the states.
  double basin_entropy() const;
  double mean_transient() const;

  friend bool operator==(const Census&, const Census&) = default;
};

constexpr std::uint64_t all_attractors = std::numeric_limits<std::uint64_t>::max();

struct CensusOptions {
  /// How many attractors to list.
  std::uint64_t top = all_attractors;
  /// Count Garden-of-Eden states, or refuse, even where their bitmap is past 512 MiB or a third of
  /// the memory.
  bool always_garden = false;
};

/// Takes the census. Refuses async mode, and a job that cannot fit in memory or would take days.
Census take_census(const Network& network, const Rule& rule, const Resources& resources = {},
                   const CensusOptions& options = {});

}  // namespace hopcube
