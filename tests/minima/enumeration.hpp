// Plain enumeration by the reference's arithmetic, and forms that are hard on a bound.
#pragma once

#include <map>
#include <vector>

#include "support/networks.hpp"

namespace hopcube::testing {

/// Re(x* M x - 2 x* T) of every state, by index.
std::vector<Rational> all_values(const Network& network);

/// The states at each value, by rising index.
std::map<Rational, std::vector<State>> states_by_value(const std::vector<Rational>& values,
                                                       std::size_t parts);

/// A random network as it is, thinned out, or with nearly all weights equal.
Network random_form(Random& random, std::size_t max_parts);

/// Real states and M(i, j) = `weight` everywhere.
Network uniform_network(std::size_t neurons, long long weight);

}  // namespace hopcube::testing
