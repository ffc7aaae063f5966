#pragma once

#include <cstdint>
#include <vector>

#include "hopcube/ensemble/parameters.hpp"
#include "hopcube/theory/search.hpp"

#include "theory/claim.hpp"

namespace hopcube::theory {

/// The networks or sets of patterns of a search, by number. Exhaustive ones go up by size.
class Members {
 public:
  /// Refuses what `search_size` refuses.
  explicit Members(const SearchOptions& options);

  std::uint64_t count() const { return count_; }
  const Pattern& pattern() const { return pattern_; }

  Subject at(std::uint64_t index, const Resources& resources) const;

  /// Weights with no structure by chance, only that of the family, and no threshold.
  Subject generic() const;

 private:
  /// The members of one size in an exhaustive search.
  struct Stratum {
    std::uint64_t first;
    std::size_t neurons;
    /// 0 for networks.
    std::size_t patterns;
    std::optional<FreeParameters> parameters;
  };

  void add_strata(std::size_t neurons);
  std::vector<State> drawn_patterns(std::uint64_t index) const;
  std::size_t parts_of(std::size_t neurons) const {
    return neurons * parts_per_neuron(options_.ensemble.alphabet);
  }

  SearchOptions options_;
  Pattern pattern_;
  std::vector<Stratum> strata_;
  std::uint64_t count_ = 0;
};

/// Patterns with their Hebbian network.
Subject subject_of(std::vector<State> patterns, Alphabet alphabet, const Resources& resources);

}  // namespace hopcube::theory
