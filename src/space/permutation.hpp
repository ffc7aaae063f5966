// Networks that only shuffle and negate their parts, such as the identity, a cyclic shift, or any
// matrix that one of those dominates. Every state lies on a cycle, so nothing contracts; but there
// is nothing to add up either, and the census needs no memory.
#pragma once

#include "hopcube/space/census.hpp"

namespace hopcube::space {

/// Whether each part copies or negates one part of its own block, no two the same one.
bool is_permutation(const Network& network, const Rule& rule);

/// Requires `is_permutation`.
Census permutation_census(const Network& network, const Rule& rule, const Resources& resources,
                          std::uint64_t top);

}  // namespace hopcube::space
