// Each node is simplified, relaxed and handed to the sphere decoder, which closes it or gives up;
// it is then split on whether two groups agree. Rounded numbers only ever keep too many states: all
// that survive are evaluated exactly before they count.
#include "minima/branch_and_bound.hpp"

#include <limits>
#include <utility>

#include <tbb/enumerable_thread_specific.h>

#include "minima/exact_fields.hpp"
#include "minima/sphere_decoder.hpp"
#include "minima/tabu_search.hpp"
#include "minima/tally.hpp"

namespace hopcube::minima {
namespace {

/// A smaller root is searched in about the time that it takes to try triangle cuts.
constexpr std::size_t most_groups_without_cuts = 112;

class BranchAndBound {
 public:
  BranchAndBound(const SpinSystem& system, TreeWalk& walk)
      : system_(system),
        walk_(walk),
        scratch_(Scratch{ExactFields(system), SphereDecoder(walk.bytes_a_thread())}) {}

  Listed evaluate(const Spins& state) {
    ExactFields& fields = scratch_.local().fields;
    fields.move_to(state);
    return {fields.energy(), state};
  }

  /// Counts into `tally` all that matter to it among the states of `root`. `minimum` is the least
  /// energy of the whole system; it may be left out if only states of that energy matter.
  void search(Subproblem root, Tally& tally, std::optional<Integer> minimum = {}) {
    tally_ = &tally;
    minimum_ = std::move(minimum);
    // A path keeps a sibling at each depth, with its weights and cuts.
    const auto n = static_cast<double>(system_.size());
    const double path_bytes = n * n * (2 * n + 160);
    walk_.run("branch and bound", system_.size(), path_bytes, [&] { explore(root, 0); });
  }

  /// The first state by index with the energy of `optimum`, the least of the system.
  Listed first_optimum(Listed optimum) {
    Subproblem prefix(system_);
    for (std::size_t spin = system_.size(); spin-- > 0;) {
      if (optimum.state[spin]) {
        Subproblem lowered = prefix;
        lowered.fix(spin, false);
        // This tally closes the level at its first state.
        Tally tally(system_, 1, 0, 0);
        tally.hint(optimum);
        search(std::move(lowered), tally, optimum.energy);
        if (tally.cutoff() != optimum.energy) optimum = tally.best();
      }
      prefix.fix(spin, optimum.state[spin]);
    }
    return optimum;
  }

 private:
  struct Scratch {
    ExactFields fields;
    SphereDecoder decoder;
    std::vector<Spins> states{};
    Listing found{};
  };

  void explore(Subproblem& node, std::size_t depth) {
    if (walk_.must_stop()) return;
    const std::optional<Branching> branching = close_or_branch(node, depth);
    if (!branching) return walk_.close(depth);
    Subproblem other = node;
    node.merge(branching->a, branching->b, branching->opposite);
    other.merge(branching->a, branching->b, !branching->opposite);
    walk_.fork([&] { explore(node, depth + 1); }, [&] { explore(other, depth + 1); });
  }

  std::optional<Branching> close_or_branch(Subproblem& node, std::size_t depth) {
    Scratch& scratch = scratch_.local();
    const std::optional<Integer> cutoff = tally_->cutoff();
    const Integer window = cutoff && minimum_ ? *cutoff - *minimum_ : 0;
    if (window < 0) return std::nullopt;
    if (cutoff) node.simplify(*cutoff, window);
    // The root starts from random vectors, and any other node from its parent's.
    Relaxation& relaxation = scratch.decoder.relaxation();
    relaxation.solve(node, depth == 0 ? static_cast<int>(node.groups()) : 6);
    const double bound =
        cutoff ? node.rounded_bound(*cutoff) : std::numeric_limits<double>::infinity();
    if (cutoff && depth == 0 && node.groups() > most_groups_without_cuts) {
      relaxation.try_cuts(node, bound);
    }
    if (!scratch.decoder.decode(node, bound, scratch.states)) {
      return scratch.decoder.branching(node);
    }
    scratch.found.clear();
    for (const Spins& state : scratch.states) {
      scratch.fields.move_to(state);
      scratch.found.push_back({scratch.fields.energy(), state});
    }
    if (!scratch.found.empty()) tally_->count(scratch.found);
    return std::nullopt;
  }

  const SpinSystem& system_;
  TreeWalk& walk_;
  tbb::enumerable_thread_specific<Scratch> scratch_;
  Tally* tally_ = nullptr;
  std::optional<Integer> minimum_;
};

}  // namespace

LowestLevels lowest_levels(const SpinSystem& system, std::size_t levels, TreeWalk& walk) {
  BranchAndBound solver(system, walk);
  Subproblem root(system);
  for (std::size_t spin = 0; spin < system.symmetry() / 2; ++spin) root.fix(spin, true);
  Subproblem simplified = root;
  simplified.simplify(solver.evaluate(root.state({})).energy, 0);

  const std::uint64_t max_count = walk.max_count(system.size());
  Tally optima(system, 1, walk.limits().top, max_count);
  optima.hint(solver.evaluate(tabu_search(simplified)));
  solver.search(std::move(simplified), optima);
  const Listed best = optima.best();
  LowestLevels lowest = optima.take();

  if (lowest.last_is_open) {
    lowest.listing = {solver.first_optimum(best)};
  } else if (levels > 1) {
    // The minimum is known now, and with it how far a dominant weight may be left unsatisfied.
    Tally tally(system, levels, walk.limits().top, max_count);
    tally.hint(best);
    for (std::size_t spin = 0; spin < system.size(); ++spin) {
      tally.hint(solver.evaluate(best.state ^ Spins::only(spin)));
    }
    solver.search(std::move(root), tally, best.energy);
    lowest = tally.take();
  }
  if (walk.stopped()) return {{{best.energy, 1}}, true, {best}};
  return lowest;
}

}  // namespace hopcube::minima
