#include "space/census_builder.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "hopcube/io/text.hpp"
#include "hopcube/kernel/fields.hpp"
#include "hopcube/model/refusal.hpp"
#include "hopcube/runtime/parallel.hpp"

namespace hopcube::space {
namespace {

constexpr auto in_listing_order = [](const Attractor& a, const Attractor& b) {
  return listed_before(a, b);
};

/// The transient histogram of the true states.
std::vector<std::uint64_t> transients_of(const Basins& basins, const Census& census,
                                         std::uint64_t orbit_size) {
  std::vector<std::uint64_t> histogram(basins.steps().begin(), basins.steps().end());
  Int128 total = 0;
  for (std::size_t steps = 0; steps < histogram.size(); ++steps) {
    total += Int128{histogram[steps] *= orbit_size} * steps;
  }
  if (total >> 64 != 0) throw Refusal("the transients of this network add up to more than 2^64");
  for (const CycleLength& row : census.cycle_lengths) histogram[0] += row.length * row.attractors;
  histogram[1] -= histogram[0];
  while (histogram.back() == 0) histogram.pop_back();
  return histogram;
}

}  // namespace

void CensusBuilder::add(const Attractor& attractor) {
  if (attractor.length != run_of_.length || attractor.basin != run_of_.basin) {
    end_run();
    run_of_ = attractor;
  }
  ++run_;
  if (top_ == 0 || (bar_ && listed_before(*bar_, attractor))) return;
  listed_.push_back(attractor);
  if (listed_.size() / 2 > top_) keep_top();
}

void CensusBuilder::end_run() {
  if (run_ == 0) return;
  CycleLength& row = lengths_[run_of_.length];
  row.attractors += run_;
  row.basin += run_ * run_of_.basin;
  basins_[run_of_.basin] += std::exchange(run_, 0);
}

void CensusBuilder::keep_top() {
  if (listed_.size() <= top_) return;
  const auto cut = listed_.begin() + static_cast<std::ptrdiff_t>(top_);
  std::nth_element(listed_.begin(), cut, listed_.end(), in_listing_order);
  bar_ = *cut;
  listed_.erase(cut, listed_.end());
}

Census CensusBuilder::join(std::vector<CensusBuilder> builders) {
  CensusBuilder all = std::move(builders.back());
  all.end_run();
  for (builders.pop_back(); !builders.empty(); builders.pop_back()) {
    CensusBuilder& other = builders.back();
    other.end_run();
    all.listed_.insert(all.listed_.end(), other.listed_.begin(), other.listed_.end());
    for (const auto& [length, row] : other.lengths_) {
      all.lengths_[length].attractors += row.attractors;
      all.lengths_[length].basin += row.basin;
    }
    for (const auto& [basin, count] : other.basins_) all.basins_[basin] += count;
  }
  all.keep_top();
  std::sort(all.listed_.begin(), all.listed_.end(), in_listing_order);

  Census census;
  census.attractors = std::move(all.listed_);
  for (const auto& [length, row] : all.lengths_) {
    census.cycle_lengths.push_back({length, row.attractors, row.basin});
    census.attractor_count += row.attractors;
    census.state_count += row.basin;
  }
  for (const auto& [basin, count] : all.basins_) census.basin_sizes.push_back({basin, count});
  return census;
}

void require_room_to_list(const Resources& resources, double count, double used) {
  // Joining the workers' lists holds them twice for a moment.
  const double bytes = used + 2 * sizeof(Attractor) * count;
  if (bytes <= static_cast<double>(resources.memory_limit())) return;
  resources.require_memory(bytes, fmt::format("without --top, listing up to {} attractors",
                                              with_commas(static_cast<std::uint64_t>(count))));
}

void lift(const OrbitMap& map, const Registry& registry, AttractorId id,
          const std::function<void(const Attractor&)>& each) {
  const Symmetry& symmetry = map.symmetry();
  const std::span<const StateIndex> orbits = registry.cycle(id);
  // Go round one true cycle, and note the smallest state of each of its rotations.
  std::array<StateIndex, 4> smallest{};
  smallest.fill(~StateIndex{0});
  std::uint64_t length = 0;
  for (StateIndex state = orbits.front(); length == 0 || state != orbits.front(); ++length) {
    StateIndex turned = map.original(state);
    for (std::size_t turn = 0; turn < symmetry.order(); ++turn) {
      smallest[turn] = std::min(smallest[turn], turned);
      turned = symmetry.rotate(turned);
    }
    state = map.stepper().step(state);
  }
  // The cycle visits `laps` states of each orbit, so only the first few rotations are distinct.
  const std::uint64_t laps = length / orbits.size();
  const Tally tally = registry.tally(id);
  const std::uint64_t basin = laps * tally.states;
  for (std::size_t turn = 0; turn < symmetry.order() / laps; ++turn) {
    each({.first_state = smallest[turn],
          .length = length,
          .basin = basin,
          .longest_transient = basin == length ? 0 : tally.most_steps,
          .total_transient = laps * tally.total_steps - length});
  }
}

Census finish_census(const OrbitMap& map, const Basins& basins, const Plan& plan, std::uint64_t top,
                     std::optional<std::uint64_t> images) {
  constexpr std::size_t task_size = 4096;
  const Registry& registry = basins.registry();
  const std::uint64_t orbit_size = map.symmetry().order();
  require_room_to_list(
      plan.resources, static_cast<double>(std::min(top, orbit_size * registry.size())),
      static_cast<double>(plan.memory_limit - plan.registry_bytes + registry.bytes()));

  std::vector<CensusBuilder> builders(plan.resources.threads, CensusBuilder(top));
  parallel_for(plan.resources, "listing attractors", (registry.size() + task_size - 1) / task_size,
               [&](std::uint64_t task, std::size_t worker) {
                 const auto add = [&](const Attractor& found) { builders[worker].add(found); };
                 const std::size_t end = std::min(registry.size(), (task + 1) * task_size);
                 for (AttractorId id = task * task_size; id < end; ++id)
                   lift(map, registry, id, add);
               });
  Census census = CensusBuilder::join(std::move(builders));
  if (census.state_count != orbit_size * map.size()) {
    throw std::logic_error("the basins do not add up to the number of states");
  }
  census.transient_histogram = transients_of(basins, census, orbit_size);
  if (images) census.garden_of_eden = orbit_size * (map.size() - *images);
  return census;
}

}  // namespace hopcube::space
