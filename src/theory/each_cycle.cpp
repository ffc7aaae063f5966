#include "theory/each_cycle.hpp"

#include <algorithm>
#include <array>

#include "hopcube/space/cycles.hpp"

#include "theory/evaluator.hpp"

namespace hopcube::theory {
namespace {

/// Up to here, setting up a census costs more than stepping from every state: at six parts, a
/// network takes 23 microseconds with a census and 3 without.
constexpr std::size_t few_parts = 8;

/// By state.
template <class T>
using SmallTable = std::array<T, std::size_t{1} << few_parts>;

struct SmallMap {
  SmallTable<std::uint8_t> next;
  SmallTable<bool> tied;
};

SmallMap parallel_map(const Trial& trial) {
  return with_evaluator(trial.network, Needs::fields, [&](const auto& evaluator) {
    const Rule rule{.ties = trial.rule.ties, .anti = trial.rule.anti};
    SmallMap map{};
    for (StateIndex state = 0, end = 1U << trial.network.parts(); state < end; ++state) {
      const Signs signs = evaluator.field(state).signs;
      map.next[state] = static_cast<std::uint8_t>(signs.update(state, rule));
      map.tied[state] = signs.tied != 0;
    }
    return map;
  });
}

std::uint64_t each_small_cycle(const Trial& trial, const std::function<bool(std::uint64_t)>& wanted,
                               const CycleVisitor& visit) {
  const SmallMap map = parallel_map(trial);
  SmallTable<std::uint16_t> reached_from{};
  SmallTable<StateIndex> cycle;
  std::uint64_t count = 0;
  for (std::size_t start = 0, end = 1U << trial.network.parts(); start < end; ++start) {
    const auto walk = static_cast<std::uint16_t>(start + 1);
    std::size_t state = start;
    for (; reached_from[state] == 0; state = map.next[state]) reached_from[state] = walk;
    if (reached_from[state] != walk) continue;
    ++count;
    std::size_t length = 0;
    bool tied = false;
    do {
      cycle[length++] = state;
      tied |= map.tied[state];
      state = map.next[state];
    } while (state != cycle[0]);
    if (!wanted(length)) continue;
    const std::span states(cycle.data(), length);
    std::rotate(states.begin(), std::min_element(states.begin(), states.end()), states.end());
    visit(states, tied);
  }
  return count;
}

}  // namespace

std::uint64_t each_cycle(const Trial& trial, const std::function<bool(std::uint64_t)>& wanted,
                         const CycleVisitor& visit) {
  if (trial.network.parts() <= few_parts && trial.rule.mode == Mode::parallel) {
    return each_small_cycle(trial, wanted, visit);
  }
  Census own;
  if (trial.census == nullptr) own = take_census(trial.network, trial.rule, trial.resources);
  const Census& census = trial.census != nullptr ? *trial.census : own;
  std::optional<Cycles> cycles;
  for (const Attractor& attractor : census.attractors) {
    if (!wanted(attractor.length)) continue;
    if (!cycles) cycles.emplace(trial.network, trial.rule);
    const std::vector<StateIndex> states = cycles->states(attractor);
    visit(states, std::ranges::any_of(states, [&](StateIndex s) { return cycles->meets_tie(s); }));
  }
  return census.attractor_count;
}

}  // namespace hopcube::theory
