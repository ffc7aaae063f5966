// Proved optima of the form Re(x* M x - 2 x* T) over a network's hypercube. docs/minima.md says how
// they are found.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "hopcube/minima/search.hpp"
#include "hopcube/model/network.hpp"
#include "hopcube/runtime/resources.hpp"

namespace hopcube {

/// Past this many levels, `spectrum` is the better tool.
constexpr std::size_t max_levels = 100'000;

struct MinimizeOptions {
  bool maximize = false;
  /// How many of the best values to find.
  std::size_t levels = 1;
  /// Also find every state that no flip of one part improves.
  bool local = false;
  SearchLimits limits{};
};

/// A value of the form, with the states that have it.
struct Level {
  Rational value;
  Integer count;
  /// False if there are too many states to count, or the search was stopped: `count` is then a
  /// lower bound. No worse level follows one with too many states.
  bool counted = true;
  /// By rising index. The levels share `SearchLimits::top`, best first.
  std::vector<State> states{};
};

struct LocalOptimum {
  Rational value;
  State state;
  /// Whether the flip of some part leaves the value as it is.
  bool tied = false;
  /// Whether u = -sign(Cu - T), with sign(0) = +1 and C the Hermitian part without its diagonal.
  /// For a maximum, whether u = sign(Cu - T). Only a tied state can fail.
  bool obeys_sign_rule = true;
};

struct LocalOptima {
  Integer count;
  Integer untied_count;
  Integer sign_rule_count;
  /// The best ones, equal values by rising index.
  std::vector<LocalOptimum> listed{};
  /// False if the search was stopped: these are then the ones found so far.
  bool complete = true;
};

struct Optima {
  Alphabet alphabet = Alphabet::complex;
  std::size_t neurons = 0;
  bool maximize = false;
  /// Whether M was not Hermitian. The form depends on (M + M*) / 2 alone.
  bool reduced_to_hermitian = false;
  /// False if the search was stopped: there is then one level, with the best state found.
  bool proved = true;
  /// Best first; never empty.
  std::vector<Level> levels{};
  std::optional<LocalOptima> local{};

  /// Whether every search ran to its end.
  bool finished() const { return proved && (!local || local->complete); }

  /// Whether the form is nowhere negative; if not, the first state is a witness. Empty for a
  /// maximum, and for a stopped search that met no negative value.
  std::optional<bool> corner_positive() const;
};

/// Refuses more than `max_search_parts` parts, and more local optima than can be counted.
Optima minimize(const Network& network, const MinimizeOptions& options = {},
                const Resources& resources = {});

}  // namespace hopcube
