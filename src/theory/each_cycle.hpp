#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "theory/claim.hpp"

namespace hopcube::theory {

/// Told a cycle's states, in the order visited from the smallest, and whether it meets a tie.
using CycleVisitor = std::function<void(std::span<const StateIndex> states, bool tied)>;

/// Finds every cycle of a parallel or serial rule and returns their number. Visits those whose
/// length is `wanted`, in an order that does not depend on the threads.
std::uint64_t each_cycle(const Trial& trial, const std::function<bool(std::uint64_t)>& wanted,
                         const CycleVisitor& visit);

}  // namespace hopcube::theory
