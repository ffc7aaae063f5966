#pragma once

#include "minima/subproblem.hpp"

namespace hopcube::minima {

/// A state of low energy, nearly always the lowest, in milliseconds. It proves nothing, but lets
/// the exact search prune from its first node.
Spins tabu_search(const Subproblem& subproblem);

}  // namespace hopcube::minima
