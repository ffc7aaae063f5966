#pragma once

#include "hopcube/model/network.hpp"

namespace hopcube {

/// The network with no threshold and one more neuron, last, that stays at 1 (1+i under complex
/// states) while the others move exactly as in `network`. Hermitian weights stay Hermitian.
///
/// The new neuron holds itself by a weight of k = 1 + |T|_1. The anti rule, which negates every
/// field, needs -k.
Network with_dummy_node(const Network& network, bool anti);

}  // namespace hopcube
