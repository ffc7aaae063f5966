// Weights that almost have a structure.
#pragma once

#include <optional>
#include <string>

#include "hopcube/model/structure.hpp"

namespace hopcube {

/// The network with the nearest weights (in the Frobenius norm) that have the structure exactly.
Network project(const Network& network, Structure structure);

/// If the weights lack the structure, but no part is further from it than 1e-4 of the largest:
/// a sentence with the size of the miss and the way to remove it.
std::optional<std::string> near_miss(const Network& network, Structure structure);

}  // namespace hopcube
