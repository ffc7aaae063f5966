// The states that an update rule leaves as they are. Local minima are those of the anti rule when
// ties keep their value.
#pragma once

#include "hopcube/model/rule.hpp"

#include "minima/listing.hpp"
#include "minima/tree_walk.hpp"

namespace hopcube::minima {

struct StableStates {
  Integer count = 1;
  /// Those in which no field is zero.
  Integer untied = 1;
  /// Those in which each spin with a field of zero has the value `StableQuery::tied_high`.
  Integer ties_as_asked = 1;
  Listing listing{Listed{}};
};

struct StableQuery {
  Rule rule;
  /// List by energy, which requires a system that has one, and not by index alone.
  bool by_energy = false;
  bool tied_high = false;
};

/// Refuses a component with too many such states to count. If the walk is stopped, the result is
/// what had been found.
StableStates stable_states(const SpinSystem& system, const StableQuery& query, TreeWalk& walk);

}  // namespace hopcube::minima
