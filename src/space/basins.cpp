#include "space/basins.hpp"

#include <algorithm>
#include <utility>

namespace hopcube::space {

Basins::Basins(const OrbitMap& map, const Plan& plan)
    : own_tallies_(plan.own_tallies),
      registry_(plan.registry_bytes, plan.memory_limit, map.bits()),
      memo_(map.bits(), plan.memo_bits) {
  workers_.reserve(plan.resources.threads);
  while (workers_.size() < plan.resources.threads) {
    workers_.push_back({Resolver(map, registry_, memo_, plan.blind_steps)});
  }
}

std::span<const Fate> Basins::add(std::size_t worker, const Images& images) {
  Worker& own = workers_[worker];
  own.fates.resize(images.size());
  own.resolver.resolve(images.states, own.fates);
  const std::size_t kept = std::min(registry_.size(), own_tallies_);
  if (own.tallies.size() < kept) own.tallies.resize(kept);

  Tally* const tallies = own.tallies.data();
  std::span<std::uint64_t> histogram = own.steps;
  const std::uint32_t* weights = images.weights.data();
  for (const auto [attractor, depth] : own.fates) {
    const std::uint64_t weight = *weights++;
    const std::uint32_t steps = depth + 1;
    if (steps >= histogram.size()) [[unlikely]] {
      own.steps.resize(steps + 1);
      histogram = own.steps;
    }
    histogram[steps] += weight;
    if (attractor < kept) [[likely]] {
      Tally& tally = tallies[attractor];
      tally.states += weight;
      tally.total_steps += weight * steps;
      tally.most_steps = std::max(tally.most_steps, steps);
    } else {
      registry_.add(attractor, {weight, weight * steps, steps});
    }
  }
  return own.fates;
}

Images& Basins::inbox(std::size_t worker) {
  Images& images = workers_[worker].inbox;
  if (images.size() >= 1024) {
    add(worker, images);
    images.resize(0);
  }
  return images;
}

void Basins::add(StateIndex cycle_state, const Tally& tally) {
  Fate fate{};
  workers_.front().resolver.resolve({&cycle_state, 1}, {&fate, 1});
  registry_.add(fate.attractor, tally);
}

void Basins::add_steps(std::span<const std::uint64_t> histogram) {
  steps_.resize(std::max(steps_.size(), histogram.size()));
  for (std::size_t k = 0; k < histogram.size(); ++k) steps_[k] += histogram[k];
}

void Basins::gather() {
  for (std::size_t index = 0; Worker & worker : workers_) {
    add(index++, std::exchange(worker.inbox, {}));
    for (AttractorId id = 0; id < worker.tallies.size(); ++id) {
      if (worker.tallies[id].states != 0) registry_.add(id, worker.tallies[id]);
    }
    add_steps(worker.steps);
    worker.tallies = {};
    worker.steps.clear();
  }
}

}  // namespace hopcube::space
