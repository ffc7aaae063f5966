#include "hopcube/theory/audit.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "hopcube/model/refusal.hpp"
#include "hopcube/runtime/parallel.hpp"
#include "hopcube/space/labels.hpp"
#include "hopcube/theory/store.hpp"

#include "theory/masks.hpp"

namespace hopcube {
namespace {

/// By position in the census.
using KnownAttractors = std::map<std::size_t, AttractorAudit>;

bool is_fixed_point(const StateLabels& labels, StateIndex state) {
  return labels.depth[state] == 0 && labels.census.attractors[labels.attractor[state]].length == 1;
}

/// The fixed points that are patterns or their rotations. Fewer turns win, then earlier patterns.
KnownAttractors known_attractors(const MemoryAudit& audit, const StateLabels& labels) {
  KnownAttractors known;
  for (unsigned turns = 0; turns < 4; turns += audit.alphabet == Alphabet::complex ? 1 : 2) {
    for (std::size_t s = 0; s < audit.patterns.size(); ++s) {
      const StateIndex state = turned(audit.patterns[s].state, audit.parts, turns);
      if (!is_fixed_point(labels, state)) continue;
      const std::size_t position = labels.attractor[state];
      known.insert({position,
                    {labels.census.attractors[position],
                     turns == 0 ? MemoryKind::pattern : MemoryKind::rotation, s, turns}});
    }
  }
  return known;
}

void classify_attractors(MemoryAudit& audit, const Census& census, const KnownAttractors& known,
                         std::uint64_t top) {
  for (std::size_t k = 0; k < census.attractors.size(); ++k) {
    const auto found = known.find(k);
    const AttractorAudit entry =
        found != known.end() ? found->second : AttractorAudit{census.attractors[k]};
    ++audit.attractor_counts[static_cast<std::size_t>(entry.kind)];
    audit.basins[static_cast<std::size_t>(entry.kind)] += entry.attractor.basin;
    if (k < top) audit.attractors.push_back(entry);
  }
}

/// One pass over the labels: a state counts only for the pattern at which it ends.
void count_recall(MemoryAudit& audit, const StateLabels& labels, const Resources& resources) {
  const std::size_t distances = audit.parts + 1;
  // Row 0 of the counts takes the states that end at no pattern.
  std::vector<std::uint32_t> row_of(labels.census.attractors.size());
  std::vector<StateIndex> target{0};
  for (const PatternAudit& pattern : audit.patterns) {
    if (!pattern.stable || row_of[pattern.attractor] != 0) continue;
    row_of[pattern.attractor] = static_cast<std::uint32_t>(target.size());
    target.push_back(pattern.state);
  }
  const std::size_t piece_bits = std::min<std::size_t>(audit.parts, 18);
  std::vector<std::vector<std::uint64_t>> by_worker(resources.thread_count());
  parallel_for(resources, "recall", StateIndex{1} << (audit.parts - piece_bits),
               [&](std::uint64_t piece, std::size_t worker) {
                 std::vector<std::uint64_t>& counts = by_worker[worker];
                 counts.resize(target.size() * distances);
                 for (StateIndex s = piece << piece_bits; s < (piece + 1) << piece_bits; ++s) {
                   const std::size_t row = row_of[labels.attractor[s]];
                   ++counts[row * distances + std::popcount(s ^ target[row])];
                 }
               });
  for (PatternAudit& pattern : audit.patterns) {
    pattern.recalled.resize(distances);
    for (const std::vector<std::uint64_t>& counts : by_worker) {
      for (std::size_t d = 0; pattern.stable && !counts.empty() && d < distances; ++d) {
        pattern.recalled[d] += counts[row_of[pattern.attractor] * distances + d];
      }
    }
  }
}

}  // namespace

MemoryAudit audit_memory(const Network& network, const Rule& rule, const Matrix& patterns,
                         const Resources& resources, std::uint64_t top) {
  if (rule.mode == Mode::async) {
    throw Refusal("recall has no one outcome in async mode; --patterns needs parallel or serial");
  }
  if (patterns.columns() != network.neurons()) {
    throw Refusal("each pattern must be a row of {} neurons, not {}", network.neurons(),
                  patterns.columns());
  }
  const std::vector<State> states = to_patterns(patterns, network.alphabet());
  const StateLabels labels = label_states(network, rule, resources);

  MemoryAudit audit{network.alphabet(), network.parts(), {1}};
  for (std::size_t d = 0; d < audit.parts; ++d) {
    audit.states_at_distance.push_back(audit.states_at_distance[d] * (audit.parts - d) / (d + 1));
  }
  for (const State& pattern : states) {
    const StateIndex x = to_index(pattern);
    audit.patterns.push_back({x, labels.attractor[x], labels.depth[x], is_fixed_point(labels, x)});
  }
  classify_attractors(audit, labels.census, known_attractors(audit, labels), top);
  count_recall(audit, labels, resources);
  return audit;
}

}  // namespace hopcube
