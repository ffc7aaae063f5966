// The asynchronous census: any one neuron may update, so a state has up to N successors and an
// attractor is a terminal strongly connected component of that graph.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "hopcube/model/network.hpp"
#include "hopcube/model/rule.hpp"
#include "hopcube/runtime/resources.hpp"

namespace hopcube {

struct AsyncAttractor {
  /// Its smallest state.
  StateIndex first_state = 0;
  std::uint64_t size = 0;
  /// The parts that take both values on it.
  StateIndex varying = 0;
  /// The states that can reach it, its own included. 0 if basins were not asked for.
  std::uint64_t weak_basin = 0;
  /// Those of them that can reach no other attractor.
  std::uint64_t strong_basin = 0;
  /// The chance of ending in it from a uniform start, when each step updates a uniformly random
  /// neuron. Set if the census has a `probability_error`.
  double probability = 0;
  /// Where its states start in `AsyncCensus::states`.
  std::uint64_t states_at = 0;

  friend bool operator==(const AsyncAttractor&, const AsyncAttractor&) = default;
};

/// The attractors of one size.
struct AttractorSize {
  std::uint64_t size = 0;
  std::uint64_t attractors = 0;

  friend bool operator==(const AttractorSize&, const AttractorSize&) = default;
};

struct AsyncOptions {
  bool basins = true;
  bool probabilities = false;
  /// The error in a probability at which to stop.
  double tolerance = 1e-9;
  /// How many attractors to list.
  std::uint64_t top = std::numeric_limits<std::uint64_t>::max();
  /// How many states to keep of each attractor, smallest first.
  std::uint64_t max_states = std::uint64_t{1} << 18;
  /// Hears when states are left out or the tolerance is missed.
  std::function<void(const std::string&)> on_note{};
};

struct AsyncCensus {
  std::uint64_t state_count = 0;
  std::uint64_t attractor_count = 0;
  /// Smallest first.
  std::vector<AttractorSize> attractor_sizes;
  /// The states that can reach only one attractor. Absent if basins were not asked for.
  std::optional<std::uint64_t> committed_states;
  /// A proved bound on the error of every probability, rounding included. It can be above the
  /// tolerance where states drain very slowly.
  std::optional<double> probability_error;
  /// The first `top` by largest weak basin, then smallest state. The rest covers them all.
  std::vector<AsyncAttractor> attractors;
  std::uint64_t max_states = 0;
  std::vector<StateIndex> states;

  /// The smallest `max_states` states of one of `attractors`, in rising order.
  std::span<const StateIndex> states_of(const AsyncAttractor& attractor) const;

  friend bool operator==(const AsyncCensus&, const AsyncCensus&) = default;
};

/// Refuses any other mode, more than 32 parts, and a job that does not fit in memory.
AsyncCensus take_async_census(const Network& network, const Rule& rule,
                              const AsyncOptions& options = {}, const Resources& resources = {});

}  // namespace hopcube
