// Weights that make given patterns stable, or anti-stable.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hopcube/model/network.hpp"
#include "hopcube/runtime/resources.hpp"

namespace hopcube {

/// The rows of a table as states. Refuses an entry outside the alphabet, with its place.
std::vector<State> to_patterns(const Matrix& table, Alphabet alphabet);
Matrix to_table(std::span<const State> patterns, Alphabet alphabet);

/// `hebbian` is the sum of X X* with its diagonal cleared. `projection` is the orthogonal
/// projector onto the span of the patterns, which stores any set of them.
enum class Learning { hebbian, projection };

constexpr std::array<std::string_view, 2> names_of(Learning) { return {"hebbian", "projection"}; }

struct StoreOptions {
  Alphabet alphabet = Alphabet::complex;
  Learning learning = Learning::hebbian;
  /// Negate the weights, so that the patterns are fixed under -sign(h).
  bool anti = false;
  /// Clear the diagonal of the projector too.
  bool zero_diagonal = false;
};

/// Binary patterns are stored as 2X - 1, with the threshold that makes up for the shift. Other
/// alphabets get no threshold. There must be at least one pattern.
Network learn(std::span<const State> patterns, const StoreOptions& options,
              const Resources& resources = {});

struct Memory {
  Network network;
  /// Says which patterns the network does not hold, or holds only by a tie.
  std::vector<std::string> notes;
};

/// Stores the rows of `patterns`, and tries each on the result.
Memory store(const Matrix& patterns, const StoreOptions& options = {},
             const Resources& resources = {});

}  // namespace hopcube
