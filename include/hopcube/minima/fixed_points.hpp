// The stable or anti-stable states of any network, at sizes where its states cannot be visited.
#pragma once

#include <vector>

#include "hopcube/minima/search.hpp"
#include "hopcube/model/network.hpp"
#include "hopcube/model/rule.hpp"
#include "hopcube/runtime/resources.hpp"

namespace hopcube {

struct FixedPoint {
  State state;
  /// Whether a part of its field is zero.
  bool tied = false;
};

struct FixedPoints {
  Alphabet alphabet = Alphabet::complex;
  std::size_t neurons = 0;
  Rule rule{};
  Integer count = 0;
  Integer untied_count = 0;
  /// The first ones by index.
  std::vector<FixedPoint> listed{};
  /// False if the search was stopped: these are then the ones found so far.
  bool complete = true;
};

/// The states that the rule leaves as they are, under the whole of M, diagonal included. They are
/// the same in every mode. Refuses more than `max_search_parts` parts, and more states than can be
/// counted.
FixedPoints fixed_points(const Network& network, const Rule& rule = {},
                         const SearchLimits& limits = {}, const Resources& resources = {});

}  // namespace hopcube
