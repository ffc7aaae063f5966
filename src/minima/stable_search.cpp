// A depth-first search that gives one spin a sign at a time, pruned in single precision by
// kernel/stability.hpp. Each state that it reaches is checked exactly.
#include "minima/stable_search.hpp"

#include <memory>

#include <tbb/enumerable_thread_specific.h>

#include "hopcube/io/text.hpp"
#include "hopcube/model/refusal.hpp"

#include "minima/exact_fields.hpp"
#include "minima/round_conditions.hpp"

namespace hopcube::minima {
namespace {

/// Branchings above this depth are offered to other threads.
constexpr std::size_t forking_depth = 12;

class StableSearch {
 public:
  StableSearch(const SpinSystem& system, const StableQuery& query, TreeWalk& walk)
      : size_(system.size()),
        query_(query),
        walk_(walk),
        // Any other way to break ties tells a state from its negative.
        orbits_(size_, query.rule.ties == Ties::keep ? system.symmetry() : 1),
        empty_(round_conditions(system, query.rule, conditions_)),
        workers_(Worker{ExactFields(system), Shortlist(walk.limits().top),
                        std::vector<PartialState>(size_ + 1, empty_)}) {}

  StableStates run() {
    const auto stack_bytes = static_cast<double>(2 * size_ * sizeof(PartialState));
    walk_.run("stable states", size_, stack_bytes, [&] { branch(empty_, {}, 0, 0); });
    if (too_many()) {
      throw Refusal("there are more than {} such states; a higher --max-count counts further",
                    with_commas(walk_.max_count(size_)));
    }
    StableStates found{count_.load(), 0, 0};
    Shortlist first(walk_.limits().top);
    for (Worker& worker : workers_) {
      found.untied += worker.untied;
      found.ties_as_asked += worker.ties_as_asked;
      for (Listed& entry : worker.shortlist.take()) first.offer(std::move(entry));
    }
    found.listing = first.take();
    return found;
  }

 private:
  struct Worker {
    ExactFields fields;
    Shortlist shortlist;
    /// One state for each number of spins with a sign.
    std::vector<PartialState> stack;
    std::uint64_t nodes = 0;
    std::uint64_t untied = 0;
    std::uint64_t ties_as_asked = 0;
  };

  bool too_many() const { return count_ > walk_.max_count(size_); }

  /// Explores a state with `level` signs, found under `depth` branchings, on any number of threads.
  void branch(const PartialState& state, NextChoice next, std::size_t level, std::size_t depth) {
    if (level < orbits_.order() / 2) next = {next.dead, true, 1, level};
    if (next.dead || level == size_ || depth == forking_depth) {
      if (!walk_.must_stop() && !too_many()) descend(workers_.local(), state, next, level);
      return walk_.close(depth);
    }
    const auto take = [&](float sign) {
      // Hundreds of forced signs in a row would be too much for a thread's stack.
      const auto child = std::make_unique<PartialState>(state);
      const NextChoice after = assign_spin(conditions_, state, next.spin, sign, *child);
      branch(*child, after, level + 1, next.forced ? depth : depth + 1);
    };
    if (next.forced) return take(next.sign);
    walk_.fork([&] { take(next.sign); }, [&] { take(-next.sign); });
  }

  /// The same on one thread. False if the search is to end.
  bool descend(Worker& worker, const PartialState& state, NextChoice next, std::size_t level) {
    if (next.dead) return true;
    if (level == size_) return check(worker, state);
    if (++worker.nodes % 4096 == 0 && walk_.must_stop()) return false;
    PartialState& child = worker.stack[level + 1];
    const auto take = [&](float sign) {
      return descend(worker, child, assign_spin(conditions_, state, next.spin, sign, child),
                     level + 1);
    };
    return take(next.sign) && (next.forced || take(-next.sign));
  }

  bool check(Worker& worker, const PartialState& full) {
    Listed entry;
    for (std::size_t spin = 0; spin < size_; ++spin) {
      if (full.signs[spin] > 0) entry.state.flip(spin);
    }
    worker.fields.move_to(entry.state);
    for (std::size_t spin = 0; spin < size_; ++spin) {
      const int sign = worker.fields.sign(spin);
      if (query_.rule.next_part(sign, entry.state[spin]) != entry.state[spin]) return true;
      if (sign == 0) entry.tied.flip(spin);
    }
    if (query_.by_energy) entry.energy = worker.fields.energy();
    for (std::size_t k = 0; k < orbits_.order(); ++k) {
      worker.untied += entry.tied.any() ? 0 : 1;
      worker.ties_as_asked += entry.ties_are(query_.tied_high) ? 1 : 0;
      worker.shortlist.offer(entry);
      entry.state = orbits_.next(entry.state);
      entry.tied = orbits_.moved(entry.tied);
    }
    count_ += orbits_.order();
    return !too_many();
  }

  std::size_t size_;
  const StableQuery& query_;
  TreeWalk& walk_;
  Orbits orbits_;
  StabilityConditions conditions_;
  PartialState empty_;
  tbb::enumerable_thread_specific<Worker> workers_;
  std::atomic<std::uint64_t> count_ = 0;
};

}  // namespace

StableStates stable_states(const SpinSystem& system, const StableQuery& query, TreeWalk& walk) {
  StableStates whole;
  for (const Component& component : components_of(system)) {
    StableStates part = StableSearch(component.system, query, walk).run();
    whole.count *= part.count;
    whole.untied *= part.untied;
    whole.ties_as_asked *= part.ties_as_asked;
    whole.listing =
        join_listings(whole.listing, component, std::move(part.listing), walk.limits().top);
    walk.check_listed(whole.listing.size());
    if (whole.count == 0) break;
  }
  return whole;
}

}  // namespace hopcube::minima
