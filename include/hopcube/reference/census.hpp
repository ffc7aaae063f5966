#pragma once

#include <cstdint>
#include <vector>

#include "hopcube/reference/dynamics.hpp"

namespace hopcube::reference {

/// The whole parallel or serial transition graph, by state index.
struct Flow {
  std::vector<StateIndex> successor;
  /// The smallest state of the cycle that the state ends on.
  std::vector<StateIndex> ends_at;
  /// The steps to that cycle.
  std::vector<std::uint64_t> depth;
};

/// Takes some microseconds a state, so it suits up to about 20 parts.
Flow flow(const Network& network, const Rule& rule);

/// The same from a table of successors.
Flow flow(std::vector<StateIndex> successor);

}  // namespace hopcube::reference
