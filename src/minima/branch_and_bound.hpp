#pragma once

#include <cstddef>

#include "minima/lowest_levels.hpp"
#include "minima/tree_walk.hpp"

namespace hopcube::minima {

/// The lowest energies of a connected system, with their states. If the walk is stopped, the result
/// is one open level with the best state found.
LowestLevels lowest_levels(const SpinSystem& system, std::size_t levels, TreeWalk& walk);

}  // namespace hopcube::minima
