// A conjectured bound on the steps to a cycle.
#include <algorithm>
#include <set>

#include "hopcube/kernel/stepper.hpp"
#include "hopcube/reference/dynamics.hpp"
#include "hopcube/space/labels.hpp"

#include "theory/catalog.hpp"

namespace hopcube::theory {
namespace {

/// Whether the path's last state never comes back.
bool ends_off_cycle(const Counterexample& replayed) {
  const State& last = replayed.states.back().state;
  std::set<State> seen;
  State state = last;
  while (seen.insert(state).second) {
    state = reference::step(replayed.network, replayed.rule, state).next;
  }
  return state != last;
}

Outcome check_transient(const Trial& trial, std::uint64_t most_steps) {
  const Census census = take_census(trial.network, trial.rule, trial.resources, {.top = 0});
  Outcome outcome{{census.state_count, census.attractor_count}};
  if (census.transient_histogram.size() - 1 <= most_steps) return outcome;

  const StateLabels labels = label_states(trial.network, trial.rule, trial.resources);
  const auto depths = labels.depth.span();
  std::vector<StateIndex> path{
      static_cast<StateIndex>(std::ranges::find(depths, most_steps + 1) - depths.begin())};
  const Stepper stepper(trial.network, trial.rule);
  while (path.size() <= most_steps) path.push_back(stepper.step(path.back()));
  outcome.failures.fill(
      Witness{fmt::format("at step {} this path is not yet on a cycle", most_steps), path, false,
              ends_off_cycle});
  return outcome;
}

}  // namespace

Claim conjectured_transient(std::uint64_t most_steps) {
  const std::string text = fmt::format("every state is on a cycle by step {}", most_steps);
  return {.id = "max-transient",
          .source = "your conjecture",
          .scope = Scope::cycles,
          .follows_user = true,
          .statements = {{{text}, {text}}},
          .check = [=](const Trial& trial) { return check_transient(trial, most_steps); }};
}

}  // namespace hopcube::theory
