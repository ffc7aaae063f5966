// How well a network remembers a set of patterns, over all of its states.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "hopcube/io/output.hpp"
#include "hopcube/space/census.hpp"

namespace hopcube {

/// What an attractor is. A rotation is a fixed point -X or ±iX of a pattern X; under binary states,
/// the complement. Every other fixed point, and every longer cycle, is spurious.
enum class MemoryKind { pattern, rotation, spurious };

constexpr std::array<std::string_view, 3> names_of(MemoryKind) {
  return {"pattern", "rotation", "spurious"};
}

struct PatternAudit {
  StateIndex state = 0;
  /// The attractor that the pattern reaches, as a position in the census, and the steps to it.
  std::size_t attractor = 0;
  std::uint64_t steps = 0;
  /// Whether the pattern is a fixed point.
  bool stable = false;
  /// By the number of parts that differ from the pattern: how many such states end at it.
  std::vector<std::uint64_t> recalled{};
};

struct AttractorAudit {
  Attractor attractor;
  MemoryKind kind = MemoryKind::spurious;
  /// Unless spurious, the attractor is i^quarter_turns times this pattern, counted from 0.
  std::size_t pattern = 0;
  unsigned quarter_turns = 0;
};

struct MemoryAudit {
  Alphabet alphabet = Alphabet::complex;
  std::size_t parts = 0;
  /// By distance: how many states lie that far from any one pattern.
  std::vector<std::uint64_t> states_at_distance{};
  std::vector<PatternAudit> patterns{};
  /// The first `top` attractors, in the order of the census.
  std::vector<AttractorAudit> attractors{};
  /// By kind, over all attractors.
  std::array<std::uint64_t, 3> attractor_counts{};
  std::array<std::uint64_t, 3> basins{};
};

/// `patterns` has one a row. Refuses patterns of another size or alphabet than the network's, async
/// mode, and what `label_states` refuses.
MemoryAudit audit_memory(const Network& network, const Rule& rule, const Matrix& patterns,
                         const Resources& resources = {}, std::uint64_t top = all_attractors);

void write_text(Output& output, const MemoryAudit& audit);
/// The member "memory" of the JSON of an analysis, with its comma and newline.
std::string json_member(const MemoryAudit& audit);

}  // namespace hopcube
