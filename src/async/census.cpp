// A weak basin is the backward closure of an attractor, and the strong basin is the largest trap
// inside it. Attractors are independent, so threads share them out, each with a set of its own; and
// attractors that are rotations of one another have equal basins, so one stands for all.
#include "hopcube/async/census.hpp"

#include <cmath>
#include <map>

#include "hopcube/async/attractors.hpp"
#include "hopcube/kernel/symmetry.hpp"
#include "hopcube/model/refusal.hpp"
#include "hopcube/runtime/parallel.hpp"

#include "async/absorption.hpp"

namespace hopcube {
namespace {

/// Each worker's set takes a bit a state. This many keep the total under 8 bytes.
constexpr std::size_t most_basin_workers = 24;
/// Attractors are measured this many at a time, so that a million need not be held at once.
constexpr std::size_t attractor_batch = 1 << 14;
/// Past this size, rotating an attractor's states would cost more than its basins do.
constexpr std::uint64_t largest_rotated = 1 << 16;

bool async_listed_before(const AsyncAttractor& a, const AsyncAttractor& b) {
  return a.weak_basin != b.weak_basin ? a.weak_basin > b.weak_basin : a.first_state < b.first_state;
}

AsyncAttractor outline(StateSet& states) {
  AsyncAttractor attractor;
  std::uint64_t places = 0;
  states.all_words([&](std::size_t index, std::uint64_t bits) {
    if (places == 0) attractor.first_state = 64 * index + std::countr_zero(bits);
    attractor.varying |= (index ^ attractor.first_state / 64) * 64;
    places |= bits;
    return true;
  });
  for (; places != 0; places &= places - 1) {
    attractor.varying |= std::countr_zero(places) ^ attractor.first_state % 64;
  }
  attractor.size = states.size();
  return attractor;
}

class AsyncSurvey {
 public:
  AsyncSurvey(const Network& network, const Rule& rule, const AsyncOptions& options,
              Resources resources)
      : options_(options),
        resources_(std::move(resources)),
        workers_(std::min(resources_.thread_count(), most_basin_workers)),
        extra_bits_(3.0 + static_cast<double>(workers_) + (options.probabilities ? 64 : 0)),
        moves_(make_moves(network, rule, resources_, extra_bits_)),
        symmetry_(Symmetry::of(network, rule)),
        recurrent_(moves_) {
    resources_.threads = workers_;
    census_.state_count = std::uint64_t{1} << network.parts();
    census_.max_states = options.max_states;
    if (options.basins) census_.committed_states = 0;
  }

  void find_attractors() {
    std::map<std::uint64_t, std::uint64_t> sizes;
    for (std::size_t index = 0; index < word_count(moves_); ++index) {
      const std::uint64_t fixed = fixed_points_in_word(moves_, index);
      recurrent_.insert_word(index, fixed);
      fixed_points_ += std::popcount(fixed);
    }
    if (fixed_points_ > 0) sizes[1] = fixed_points_;
    find_cyclic_attractors(moves_, resources_,
                           [&](StateSet& states) { ++sizes[add_cyclic(states).size]; });
    census_.attractor_count = fixed_points_ + cyclic_count_;
    for (const auto& [size, attractors] : sizes)
      census_.attractor_sizes.push_back({size, attractors});
    orbit_count_ += fixed_points_ / symmetry_.order();
    const auto listed = static_cast<double>(std::min(options_.top, census_.attractor_count));
    resources_.require_memory(held() + 2 * sizeof(AsyncAttractor) * listed,
                              "listing the attractors (--top lists fewer)");
  }

  /// Measures one attractor of each orbit and lists the whole orbit.
  void measure_basins() {
    Progress progress(resources_, "basins", orbit_count_);
    std::vector<AsyncAttractor> batch;
    const auto list_fixed_points = [&] {
      measure(batch, progress);
      for (AsyncAttractor& attractor : batch) {
        for (std::size_t turn = 0; turn < symmetry_.order(); ++turn) {
          list(attractor);
          attractor.first_state = symmetry_.rotate(attractor.first_state);
        }
      }
      batch.clear();
    };
    const StateIndex canonical = StateIndex{1} << symmetry_.orbit_bits();
    for (std::size_t index = 0; 64 * index < canonical; ++index) {
      std::uint64_t fixed = recurrent_.word(index) == 0 ? 0 : fixed_points_in_word(moves_, index);
      for (; fixed != 0; fixed &= fixed - 1) {
        const StateIndex state = 64 * index + std::countr_zero(fixed);
        if (state < canonical) batch.push_back({.first_state = state, .size = 1});
      }
      if (batch.size() >= attractor_batch) list_fixed_points();
    }
    list_fixed_points();

    for (const auto& orbit : cyclic_orbits_) batch.push_back(orbit.second.front());
    measure(batch, progress);
    for (auto measured = batch.begin(); auto& orbit : cyclic_orbits_) {
      for (AsyncAttractor& attractor : orbit.second) {
        attractor.weak_basin = measured->weak_basin;
        attractor.strong_basin = measured->strong_basin;
        list(attractor);
      }
      ++measured;
    }
    keep_top();
    std::ranges::sort(census_.attractors, async_listed_before);
  }

  void find_probabilities(const Stepper& stepper) {
    if (orbit_count_ == 1) {
      const double share = 1 / static_cast<double>(census_.attractor_count);
      for (AsyncAttractor& attractor : census_.attractors) attractor.probability = share;
      census_.probability_error = 0;
      return;
    }
    const async::Absorption absorbed =
        async::absorb(stepper, recurrent_, options_.tolerance, held(), resources_);
    for (AsyncAttractor& attractor : census_.attractors) {
      attractor.probability = std::clamp(mass_on(attractor, absorbed), 0.0, 1.0);
    }
    // The sums of `mass_on` are compensated, which leaves them a few roundings.
    census_.probability_error = std::min(1.0, absorbed.error * (1 + 1e-6) + 1e-15);
  }

  AsyncCensus take() { return std::move(census_); }

 private:
  double held() const {
    const double bits = static_cast<double>(moves_.parts()) + extra_bits_;
    return bits / 8 * static_cast<double>(census_.state_count) +
           static_cast<double>(cyclic_count_ * 4 * sizeof(AsyncAttractor) +
                               census_.states.size() * 2 * sizeof(StateIndex));
  }

  const AsyncAttractor& add_cyclic(StateSet& states) {
    AsyncAttractor attractor = outline(states);
    attractor.states_at = census_.states.size();
    states.append_to(census_.states, options_.max_states);
    states.all_words([&](std::size_t index, std::uint64_t bits) {
      recurrent_.insert_word(index, bits);
      return true;
    });
    // An orbit goes by the smallest state in it.
    StateIndex orbit = attractor.first_state;
    if (attractor.size <= largest_rotated) {
      std::vector<StateIndex> members;
      states.append_to(members, attractor.size);
      symmetry_.canonicalize(members);
      orbit = std::ranges::min(members);
    }
    std::vector<AsyncAttractor>& rotations = cyclic_orbits_[orbit];
    if (rotations.empty()) ++orbit_count_;
    if (++cyclic_count_ % attractor_batch == 0 || attractor.size > attractor_batch) {
      resources_.require_memory(held(), "keeping the attractors and their states");
    }
    return rotations.emplace_back(attractor);
  }

  StateSet& set_of(std::size_t worker) {
    if (!sets_[worker]) sets_[worker].emplace(moves_);
    sets_[worker]->clear();
    return *sets_[worker];
  }

  void measure(std::vector<AsyncAttractor>& attractors, Progress& progress) {
    if (!options_.basins || attractors.empty()) return;
    if (census_.attractor_count == 1) {
      attractors[0].weak_basin = attractors[0].strong_basin = census_.state_count;
      return;
    }
    const std::size_t run = attractors.size() / 1024 + 1;
    const auto keep_alive = [&](std::uint64_t) { progress.advance(0); };
    const auto measure_run = [&](std::uint64_t task, std::size_t worker) {
      const std::size_t end = std::min(attractors.size(), (task + 1) * run);
      for (std::size_t k = task * run; k < end; ++k) {
        StateSet& basin = set_of(worker);
        basin.insert(attractors[k].first_state);
        basin.close(Closure::backward, keep_alive);
        attractors[k].weak_basin = basin.size();
        if (attractors[k].weak_basin > attractors[k].size) basin.close(Closure::trap, keep_alive);
        attractors[k].strong_basin = basin.size();
      }
      progress.advance(end - task * run);
    };
    // Threads are slower than one loop on a space of a few pages.
    const Resources quiet{.threads = moves_.parts() > 14 ? workers_ : 1};
    parallel_for(quiet, "", (attractors.size() + run - 1) / run, measure_run);
  }

  void list(const AsyncAttractor& attractor) {
    if (options_.basins) *census_.committed_states += attractor.strong_basin;
    census_.attractors.push_back(attractor);
    if (census_.attractors.size() / 2 > std::max<std::uint64_t>(options_.top, 1024)) keep_top();
  }

  void keep_top() {
    std::vector<AsyncAttractor>& listed = census_.attractors;
    if (listed.size() <= options_.top) return;
    const auto end = listed.begin() + static_cast<std::ptrdiff_t>(options_.top);
    std::ranges::nth_element(listed, end, async_listed_before);
    listed.erase(end, listed.end());
  }

  double mass_on(const AsyncAttractor& attractor, const async::Absorption& absorbed) {
    if (attractor.size == 1) return absorbed.mass[attractor.first_state];
    StateSet& states = set_of(0);
    states.insert(attractor.first_state);
    states.close(Closure::forward);
    double sum = 0;
    double lost = 0;
    states.all_words([&](std::size_t index, std::uint64_t bits) {
      for (; bits != 0; bits &= bits - 1) {
        const double term = absorbed.mass[64 * index + std::countr_zero(bits)] - lost;
        const double before = std::exchange(sum, sum + term);
        lost = (sum - before) - term;
      }
      return true;
    });
    return sum;
  }

  const AsyncOptions& options_;
  Resources resources_;
  std::size_t workers_;
  double extra_bits_;
  Moves moves_;
  Symmetry symmetry_;
  StateSet recurrent_;
  std::array<std::optional<StateSet>, most_basin_workers> sets_;
  std::map<StateIndex, std::vector<AsyncAttractor>> cyclic_orbits_;
  std::uint64_t fixed_points_ = 0;
  std::uint64_t cyclic_count_ = 0;
  std::uint64_t orbit_count_ = 0;
  AsyncCensus census_;
};

void note_shortfalls(const AsyncCensus& census, const AsyncOptions& options) {
  const std::uint64_t largest = census.attractor_sizes.back().size;
  if (options.max_states > 0 && largest > options.max_states) {
    options.on_note(fmt::format(
        "an attractor has {} states and only the first {} are listed; --max-states lists more",
        largest, options.max_states));
  }
  if (census.probability_error > 2 * options.tolerance) {
    options.on_note("states drain too slowly for the usual accuracy; mind the error bound");
  }
}

}  // namespace

std::span<const StateIndex> AsyncCensus::states_of(const AsyncAttractor& attractor) const {
  const std::size_t count = std::min(attractor.size, max_states);
  if (attractor.size == 1) return {&attractor.first_state, count};
  return std::span(states).subspan(attractor.states_at, count);
}

AsyncCensus take_async_census(const Network& network, const Rule& rule, const AsyncOptions& options,
                              const Resources& resources) {
  if (!(options.tolerance > 0 && options.tolerance < 1)) {
    throw Refusal("the tolerance must lie between 0 and 1, not {}", options.tolerance);
  }
  AsyncSurvey survey(network, rule, options, resources);
  survey.find_attractors();
  survey.measure_basins();
  if (options.probabilities) survey.find_probabilities(Stepper(network, rule));
  AsyncCensus census = survey.take();
  if (options.on_note) note_shortfalls(census, options);
  return census;
}

}  // namespace hopcube
