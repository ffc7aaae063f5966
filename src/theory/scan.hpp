// Testing a statement at every state, on all threads, with the same witness on any number of them.
#pragma once

#include <array>
#include <functional>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "theory/claim.hpp"
#include "theory/evaluator.hpp"

namespace hopcube::theory {

/// By form, the first path that breaks it; empty if none does.
struct Breaches {
  std::array<std::vector<StateIndex>, 2> paths;

  void add(Form form, std::initializer_list<StateIndex> path) {
    if (paths[form].empty()) paths[form] = path;
  }
};

/// Calls `test(first, last, breaches)` on pieces of the states of `network`, and keeps the breaches
/// that start at the smallest states. Refuses more than 2^40 states.
Breaches scan_pieces(const Network& network, const Resources& resources,
                     const std::function<void(StateIndex, StateIndex, Breaches&)>& test);

/// By form, what a breach means.
using Complaints = std::array<std::string_view, 2>;

/// Calls `test(evaluator, state, breaches)` at every state. A witness is confirmed by the same
/// test on the reference's values.
template <class Values, class Test>
Outcome scan_states(const Trial& trial, const Values& evaluator, const Complaints& complaints,
                    Test test) {
  const Breaches found = scan_pieces(trial.network, trial.resources,
                                     [&](StateIndex first, StateIndex last, Breaches& breaches) {
                                       for (StateIndex state = first; state < last; ++state)
                                         test(evaluator, state, breaches);
                                     });
  Outcome outcome{{.states = StateIndex{1} << trial.network.parts()}};
  for (const Form form : both_forms) {
    const std::vector<StateIndex>& path = found.paths[form];
    if (path.empty()) continue;
    const auto confirm = [=](const Counterexample& replayed) {
      Breaches again;
      test(ReferenceEvaluator(replayed.shown()), path.front(), again);
      return again.paths[form] == path;
    };
    outcome.failures[form] = {std::string(complaints[form]), path, false, confirm};
  }
  return outcome;
}

template <class Test>
Outcome scan_states(const Trial& trial, Needs needs, const Complaints& complaints, Test test) {
  return with_evaluator(trial.network, needs, [&](const auto& evaluator) {
    return scan_states(trial, evaluator, complaints, test);
  });
}

}  // namespace hopcube::theory
