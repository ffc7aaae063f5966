// Convergence under every update order: the graph whose edges are the changes of one neuron has no
// cycle. A depth-first search decides it, at a byte a state and without a look at any energy.
#include <algorithm>
#include <bit>

#include "hopcube/kernel/stepper.hpp"
#include "hopcube/runtime/parallel.hpp"
#include "hopcube/runtime/zeroed_array.hpp"

#include "theory/catalog.hpp"
#include "theory/hypotheses.hpp"
#include "theory/masks.hpp"

namespace hopcube::theory {
namespace {

class MoveGraph {
 public:
  explicit MoveGraph(const Trial& trial)
      : stepper_(trial.network, trial.rule),
        alphabet_(trial.network.alphabet()),
        marks_(StateIndex{1} << trial.network.parts()) {}

  /// A cycle among the states that `root` reaches, or nothing.
  std::vector<StateIndex> cycle_from(StateIndex root) {
    if (marks_[root] == Mark::unseen) enter(root);
    while (!path_.empty()) {
      auto& [state, changes] = path_.back();
      if (changes == 0) {
        marks_[state] = Mark::done;
        path_.pop_back();
        continue;
      }
      const std::size_t neuron = std::countr_zero(changes) / parts_per_neuron(alphabet_);
      const StateIndex move = changes & parts_of_neuron(alphabet_, neuron);
      const StateIndex next = state ^ move;
      changes ^= move;
      if (marks_[next] == Mark::on_path) return path_from(next);
      if (marks_[next] == Mark::unseen) enter(next);
    }
    return {};
  }

  std::uint64_t states_seen() const { return states_seen_; }

 private:
  enum class Mark : std::uint8_t { unseen, on_path, done };

  struct Visit {
    StateIndex state;
    /// The parts that would change, in the neurons not yet tried.
    StateIndex changes;
  };

  void enter(StateIndex state) {
    StateIndex updated = state;
    stepper_.update(all_parts(stepper_.parts()), {&updated, 1});
    path_.push_back({state, state ^ updated});
    marks_[state] = Mark::on_path;
    ++states_seen_;
  }

  std::vector<StateIndex> path_from(StateIndex first) const {
    std::vector<StateIndex> states;
    for (auto at = std::ranges::find(path_, first, &Visit::state); at != path_.end(); ++at) {
      states.push_back(at->state);
    }
    return states;
  }

  Stepper stepper_;
  Alphabet alphabet_;
  ZeroedArray<Mark> marks_;
  std::vector<Visit> path_;
  std::uint64_t states_seen_ = 0;
};

Outcome check_no_move_cycle(const Trial& trial) {
  constexpr StateIndex stride = 1 << 16;
  const StateIndex count = StateIndex{1} << trial.network.parts();
  trial.resources.require_memory(static_cast<double>(count), "the graph of single-neuron changes");
  MoveGraph graph(trial);
  Progress progress(trial.resources, "single-neuron changes", count);
  std::vector<StateIndex> cycle;
  for (StateIndex root = 0; root < count && cycle.empty(); ++root) {
    cycle = graph.cycle_from(root);
    if ((root + 1) % stride == 0) progress.advance(stride);
  }
  Outcome outcome{{.states = graph.states_seen(), .cycles = cycle.empty() ? 0U : 1U}};
  if (cycle.empty()) return outcome;
  // That the moves are real and lead back is the whole of the failure.
  outcome.failures.fill(
      Witness{fmt::format("{} single-neuron changes repeat for ever", cycle.size()), cycle, true,
              [](const Counterexample& seen) { return seen.cycle; }});
  return outcome;
}

}  // namespace

Claim hermitian_serial() {
  const std::string text = "M Hermitian, diagonal >= 0: every update order ends at a fixed point";
  return {.id = "hermitian-serial",
          .source = "Dynamics, Theorem 1.1",
          .scope = Scope::states,
          .mode = Mode::async,
          .anti = false,
          .hypotheses = {hermitian},
          .statements = {{{text, nonnegative_diagonal}, {text, nonnegative_diagonal}}},
          .check = check_no_move_cycle};
}

Claim anti_serial() {
  const std::string text = ": every update order of -sign(h) ends at an anti-stable state";
  return {.id = "anti-serial",
          .source = "Forms, Theorems 2.1 and 5.1",
          .scope = Scope::states,
          .mode = Mode::async,
          .anti = true,
          .hypotheses = {hermitian},
          .statements = {{{"M Hermitian, diagonal >= 0" + text, nonnegative_diagonal},
                          {"M Hermitian, diagonal <= 0" + text, nonpositive_diagonal}}},
          .check = check_no_move_cycle};
}

}  // namespace hopcube::theory
