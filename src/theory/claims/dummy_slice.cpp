// The dummy node: on the slice where it is high, the extension must be the original network. What
// every part would become is compared at every state, which covers all schedules at once.
#include "hopcube/reference/dynamics.hpp"
#include "hopcube/theory/dummy_node.hpp"

#include "theory/catalog.hpp"
#include "theory/hypotheses.hpp"
#include "theory/scan.hpp"

namespace hopcube::theory {
namespace {

/// The first state of the extension that moves the dummy or, on the slice, moves the other neurons
/// wrongly, with its successor. Off the slice the dummy is tried only if `from_any_value`.
std::vector<StateIndex> first_departure(const Trial& trial, const Network& extension,
                                        bool from_any_value) {
  const Rule rule{.ties = trial.rule.ties, .anti = trial.rule.anti};
  const Stepper original(trial.network, rule);
  const Stepper extended(extension, rule);
  const StateIndex slice = parts_of_neuron(extension.alphabet(), trial.network.neurons());
  const StateIndex next_value = StateIndex{1} << original.parts();
  const auto test = [&](StateIndex first, StateIndex last, Breaches& breaches) {
    std::vector<StateIndex> expected(last - first);
    std::vector<StateIndex> found(last - first);
    original.update_range(first, expected);
    for (StateIndex dummy = from_any_value ? 0 : slice; dummy <= slice; dummy += next_value) {
      extended.update_range(dummy | first, found);
      const StateIndex compared = dummy == slice ? ~StateIndex{0} : slice;
      for (std::size_t k = 0; k < found.size(); ++k) {
        if (((found[k] ^ (dummy | expected[k])) & compared) == 0) continue;
        return breaches.add(published, {dummy | (first + k), found[k]});
      }
    }
  };
  return scan_pieces(trial.network, trial.resources, test).paths[published];
}

bool departs(const Counterexample& seen) {
  const auto parts = static_cast<std::ptrdiff_t>(seen.network.parts());
  const State& from = seen.states[0].state;
  const State& to = seen.states[1].state;
  return !std::equal(from.begin() + parts, from.end(), to.begin() + parts) ||
         State(to.begin(), to.begin() + parts) !=
             reference::step(seen.network, seen.rule, {from.begin(), from.begin() + parts}).next;
}

Outcome check_dummy_node(const Trial& trial) {
  Outcome outcome{{.states = StateIndex{1} << trial.network.parts()}};
  for (const Form form : both_forms) {
    const Network extension = with_dummy_node(trial.network, form == corrected && trial.rule.anti);
    const bool from_any_value = form == corrected && extension.alphabet() != Alphabet::binary;
    const std::vector<StateIndex> path = first_departure(trial, extension, from_any_value);
    if (path.empty()) continue;
    const bool dummy_moves = (path[0] ^ path[1]) >> trial.network.parts() != 0;
    outcome.failures[form] = {dummy_moves ? "in the extension, the dummy node (the last) moves"
                                          : "the extension moves unlike the original",
                              path, false, departs, extension};
  }
  return outcome;
}

}  // namespace

Claim dummy_node() {
  return {
      .id = "dummy-node",
      .source = "Forms, Theorems 3 and 6",
      .scope = Scope::states,
      .hypotheses = {hermitian},
      .statements = {{{"a dummy node of weight k on itself stays at 1 (or 1+i) and stands in "
                       "for T"},
                      {"with -k under -sign(h) it never moves, and stands in for T on the slice "
                       "where it is 1 (or 1+i)"}}},
      .check = check_dummy_node};
}

}  // namespace hopcube::theory
