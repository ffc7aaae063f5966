// Checks claims on many networks. The networks are numbered, any range of them gives a partial
// result, and partial results merge exactly and in any order.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hopcube/theory/verify.hpp"

namespace hopcube {

struct SearchOptions {
  /// Small integers by default: ties, which break most claims, almost never occur in decimals.
  Ensemble ensemble{.integers = Interval{-3, 3}};
  /// Go through sets of patterns in place of networks. Of the ensemble only the alphabet counts.
  bool patterns = false;
  Interval neurons{1, 6};
  /// Every member of each size, in place of `count` seeded ones.
  bool exhaustive = false;
  std::uint64_t count = 10'000;
  std::uint64_t seed = 0;
  /// With no claim named, those are checked whose hypotheses the family is built to meet.
  ClaimOptions claims{};
  bool shrink = true;
  /// Give a counterexample with M = 0 only if there is no other.
  bool nonzero = false;
};

/// Takes the name of a family, or "patterns".
void choose_family(SearchOptions& options, std::string_view name);

/// A failing network. The least has the fewest neurons, then the smallest largest part, then the
/// smallest sum of parts; both are of numerators, and stop at 2^64 - 1. Under `nonzero`, M = 0
/// counts as larger than any network of the search.
struct RankedFailure {
  std::uint64_t neurons = 0;
  std::uint64_t largest = 0;
  std::uint64_t sum = 0;
  std::uint64_t index = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 in the generated comparison
  friend auto operator<=>(const RankedFailure&, const RankedFailure&) = default;
};

struct FormTally {
  std::uint64_t applicable = 0;
  std::uint64_t failures = 0;
  std::optional<RankedFailure> least{};

  friend bool operator==(const FormTally&, const FormTally&) = default;
};

struct ClaimTally {
  Coverage checked{};
  /// As published, then corrected.
  std::array<FormTally, 2> forms{};

  friend bool operator==(const ClaimTally&, const ClaimTally&) = default;
};

/// The result for some of the networks. A default one stands for none.
struct SearchPartial {
  std::uint64_t networks = 0;
  std::vector<ClaimTally> claims{};

  /// Adds a result for other networks of the same search.
  void merge(const SearchPartial& other);

  friend bool operator==(const SearchPartial&, const SearchPartial&) = default;
};

/// The number of networks. Refuses bad options, and a search of more than 2^60 states.
std::uint64_t search_size(const SearchOptions& options);

/// Checks the networks from `first` up to but not including `last`.
SearchPartial search_range(const SearchOptions& options, std::uint64_t first, std::uint64_t last,
                           const Resources& resources = {});

/// Gives the verdicts, and shrinks the least failure of each form to a counterexample within the
/// family. Refuses a partial result that does not cover the whole search.
Verification finish_search(const SearchOptions& options, const SearchPartial& whole,
                           const Resources& resources = {});

/// The three steps above.
Verification search(const SearchOptions& options, const Resources& resources = {});

/// Writes each counterexample's network or patterns into `folder`, which is made if there is one to
/// write, and fills in its `files` and `replay`. A file is named by its claim and its content.
void save_counterexamples(Verification& verification, const ClaimOptions& options,
                          const std::filesystem::path& folder);

/// JSON, for shards and checkpoints. The readers refuse anything else.
std::string serialize(const SearchOptions& options);
std::string serialize(const SearchPartial& partial);
SearchOptions parse_search_options(std::string_view text);
SearchPartial parse_search_partial(std::string_view text);

}  // namespace hopcube
