#pragma once

#include <functional>

#include "hopcube/ensemble/pattern.hpp"
#include "hopcube/theory/search.hpp"

#include "theory/claim.hpp"

namespace hopcube::theory {

RankedFailure rank(const Network& network, std::uint64_t index);

/// A subject that still `fails`, found by dropping neurons and patterns and moving parameters
/// towards zero, until no such change is left or 2^32 states are spent. Weights keep the structure
/// and the ranges of the family, except that decimals are scaled to integers.
Subject shrink(Subject subject, const Pattern& family,
               const std::function<bool(const Subject&)>& fails, const Resources& resources);

}  // namespace hopcube::theory
