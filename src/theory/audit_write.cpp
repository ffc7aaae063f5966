// A memory audit as text and as JSON. Patterns and attractors are counted from 1.
#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "hopcube/io/text.hpp"
#include "hopcube/io/write.hpp"
#include "hopcube/theory/audit.hpp"

namespace hopcube {
namespace {

constexpr std::array<std::string_view, 4> turn_factors{"1", "i", "-1", "-i"};
constexpr std::array memory_kinds{MemoryKind::pattern, MemoryKind::rotation, MemoryKind::spurious};

std::string state_of(const MemoryAudit& audit, StateIndex state) {
  return format_state(to_state(state, audit.parts), audit.alphabet);
}

std::uint64_t basin_of(const PatternAudit& pattern) {
  return std::accumulate(pattern.recalled.begin(), pattern.recalled.end(), std::uint64_t{0});
}

std::string fate_in_words(const PatternAudit& pattern) {
  if (pattern.stable) return fmt::format("is attractor {}", pattern.attractor + 1);
  if (pattern.steps == 0)
    return fmt::format("is not stable: on the cycle {}", pattern.attractor + 1);
  return fmt::format("is not stable: reaches attractor {} in {}", pattern.attractor + 1,
                     counted(pattern.steps, "step"));
}

void write_kinds(Output& output, const MemoryAudit& audit) {
  std::vector<std::vector<std::string>> rows{{"kind", "attractors", "basin", "share", "which"}};
  for (const MemoryKind kind : memory_kinds) {
    const auto k = static_cast<std::size_t>(kind);
    std::vector<std::string> listed;
    for (std::size_t at = 0; at < audit.attractors.size() && listed.size() < 8; ++at) {
      const AttractorAudit& entry = audit.attractors[at];
      if (entry.kind != kind) continue;
      constexpr std::array<std::string_view, 4> prefixes{"", "i", "-", "-i"};
      listed.push_back(kind == MemoryKind::spurious
                           ? std::to_string(at + 1)
                           : fmt::format("{} = {}X{}", at + 1, prefixes[entry.quarter_turns],
                                         entry.pattern + 1));
    }
    if (listed.size() < audit.attractor_counts[k]) listed.emplace_back("...");
    if (listed.empty()) listed.emplace_back("-");
    rows.push_back({std::string(to_name(kind)), with_commas(audit.attractor_counts[k]),
                    with_commas(audit.basins[k]),
                    percent(audit.basins[k], StateIndex{1} << audit.parts),
                    fmt::format("{}", fmt::join(listed, ", "))});
  }
  output.write(format_columns(rows, true));
}

void write_recall(Output& output, const MemoryAudit& audit) {
  std::vector<std::vector<std::string>> rows{{"distance"}, {"states"}};
  for (std::size_t s = 0; s < audit.patterns.size(); ++s)
    rows.push_back({fmt::format("X{}", s + 1)});
  for (std::size_t d = 0, last = 0; d <= audit.parts && d <= last; ++d) {
    rows[0].push_back(std::to_string(d));
    rows[1].push_back(with_commas(audit.states_at_distance[d]));
    for (std::size_t s = 0; const PatternAudit& pattern : audit.patterns) {
      rows[2 + s++].push_back(percent(pattern.recalled[d], audit.states_at_distance[d]));
      // The table ends with the first column past all recall.
      if (std::any_of(pattern.recalled.begin() + static_cast<std::ptrdiff_t>(d),
                      pattern.recalled.end(), [](std::uint64_t count) { return count > 0; })) {
        last = d + 1;
      }
    }
  }
  output.write(format_columns(rows));
}

}  // namespace

void write_text(Output& output, const MemoryAudit& audit) {
  output.print("\nMemory: {} of {} stable\n",
               std::ranges::count(audit.patterns, true, &PatternAudit::stable),
               counted(audit.patterns.size(), "pattern"));
  std::vector<std::vector<std::string>> rows;
  for (const PatternAudit& pattern : audit.patterns) {
    rows.push_back({fmt::format("X{}", rows.size() + 1), state_of(audit, pattern.state),
                    fate_in_words(pattern)});
  }
  output.write(format_columns(rows, true));
  output.write("\n");
  write_kinds(output, audit);
  output.write("\nRecall, by the number of parts that differ from the pattern\n");
  write_recall(output, audit);
}

std::string json_member(const MemoryAudit& audit) {
  const auto pattern_json = [&](const PatternAudit& pattern) {
    return fmt::format(
        R"({{"state": "{}", "stable": {}, "attractor": {}, "steps": {}, "basin": {}, "recalled": [{}]}})",
        state_of(audit, pattern.state), pattern.stable, pattern.attractor + 1, pattern.steps,
        basin_of(pattern), fmt::join(pattern.recalled, ", "));
  };
  const auto attractor_json = [&](const AttractorAudit& entry) {
    const std::string origin =
        entry.kind == MemoryKind::spurious
            ? ""
            : fmt::format(R"(, "pattern": {}, "factor": "{}")", entry.pattern + 1,
                          turn_factors[entry.quarter_turns]);
    return fmt::format(R"({{"state": "{}", "length": {}, "basin": {}, "kind": "{}"{}}})",
                       state_of(audit, entry.attractor.first_state), entry.attractor.length,
                       entry.attractor.basin, to_name(entry.kind), origin);
  };
  const auto kind_json = [&](MemoryKind kind) {
    const auto k = static_cast<std::size_t>(kind);
    return fmt::format(R"({{"kind": "{}", "attractors": {}, "basin": {}}})", to_name(kind),
                       audit.attractor_counts[k], audit.basins[k]);
  };
  return fmt::format(
      "  \"memory\": {{\"states_at_distance\": [{}],\n  \"kinds\": {},\n  \"patterns\": {},\n  "
      "\"attractors\": "
      "{}}},\n",
      fmt::join(audit.states_at_distance, ", "), json_list(memory_kinds, kind_json),
      json_list(audit.patterns, pattern_json, ",\n    "),
      json_list(audit.attractors, attractor_json, ",\n    "));
}

}  // namespace hopcube
