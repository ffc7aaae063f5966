#pragma once

#include "hopcube/kernel/stability.hpp"
#include "hopcube/model/rule.hpp"

#include "minima/spin_system.hpp"

namespace hopcube::minima {

static_assert(max_search_parts <= max_stability_spins);

/// Fills in single-precision conditions that hold wherever the rule keeps every spin, and returns
/// the state in which all spins are free.
PartialState round_conditions(const SpinSystem& system, const Rule& rule,
                              StabilityConditions& conditions);

}  // namespace hopcube::minima
