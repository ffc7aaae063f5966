// A network under a rule, as integer threshold gates on bits. Alphabets, thresholds, tie rules and
// the anti rule all end here: what follows knows only that a bit is set when a sum is >= 0.
#pragma once

#include <cstddef>
#include <vector>

#include "hopcube/model/network.hpp"
#include "hopcube/model/rule.hpp"

namespace hopcube {

/// bias + the sum of weights[p] over the high parts p of a state.
struct AffineForm {
  Integer bias;
  std::vector<Integer> weights;

  /// The largest absolute value over all states.
  Integer range() const;
};

/// One part of the field, as a numerator over the network's denominator.
AffineForm field_form(const Network& network, std::size_t part);

/// A form that is >= 0 exactly at the states where an update makes the part high. Common factors
/// are divided out, so that typed decimals become small integers, and so are near ones.
AffineForm gate_form(const Network& network, const Rule& rule, std::size_t part);

}  // namespace hopcube
