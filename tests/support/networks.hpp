// Networks and rules for tests: written out, or drawn from a seed.
#pragma once

#include <cstddef>
#include <random>
#include <vector>

#include "hopcube/model/network.hpp"
#include "hopcube/model/rule.hpp"

namespace hopcube::testing {

/// Used only through its raw output, which the standard fixes.
using Random = std::mt19937_64;

Matrix real_matrix(const std::vector<std::vector<long long>>& rows, long long denominator = 1);

/// The kinds of weight that have broken similar tools.
enum class Weights {
  ternary,          ///< -1, 0 and 1: ties everywhere
  small,            ///< one digit
  five_digits,      ///< just too wide for 16 bits
  full_precision,   ///< 17 digits: no ties
  huge_and_tiny,    ///< 1e19 beside 1: rounding alone sees ties that are not there
  astronomical,     ///< 1e80 beside 1: too wide for 256 bits
  strong_diagonal,  ///< little contraction, many attractors
  scattered,        ///< of any size from 1 to 1e45: too wide for 128 bits
  near_multiples    ///< as tenths are in floats: where those would tie, the last bits decide
};
constexpr int weight_kinds = 9;

Network random_network(Random& random, std::size_t neurons, Alphabet alphabet, Weights weights,
                       bool thresholds);

/// Any alphabet and kind of weight, with thresholds or without, and at most `max_parts` parts.
Network random_network(Random& random, std::size_t max_parts);

/// Any tie rule, plain or anti; in serial mode, any order and blocks.
Rule random_rule(Random& random, Mode mode, std::size_t neurons);

}  // namespace hopcube::testing
