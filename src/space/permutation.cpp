#include "space/permutation.hpp"

#include <algorithm>
#include <numeric>

#include "hopcube/kernel/gates.hpp"
#include "hopcube/runtime/parallel.hpp"

#include "space/census_builder.hpp"

namespace hopcube::space {
namespace {

/// The part that decides the gate whatever the others are, if there is one.
std::optional<std::size_t> dictator_of(const AffineForm& gate) {
  const auto weaker = [](const Integer& a, const Integer& b) { return abs(a) < abs(b); };
  const auto strongest = std::max_element(gate.weights.begin(), gate.weights.end(), weaker);
  Integer lowest = gate.bias;
  Integer highest = gate.bias;
  for (const Integer& weight : gate.weights) (weight > 0 ? highest : lowest) += weight;
  if (lowest + abs(*strongest) < 0 || highest - abs(*strongest) >= 0) return std::nullopt;
  return strongest - gate.weights.begin();
}

/// Lists the cycles whose smallest state is one of `starts`. A walker gives up on meeting a smaller
/// state, so it takes about ln(length) steps.
void list_cycles(const Stepper& stepper, std::vector<StateIndex>& starts,
                 std::vector<StateIndex>& walkers, CensusBuilder& builder) {
  std::size_t walking = starts.size();
  stepper.step_range(starts.front(), walkers);
  for (std::uint64_t length = 1; walking > 0; ++length) {
    std::size_t kept = 0;
    for (std::size_t k = 0; k < walking; ++k) {
      const StateIndex start = starts[k];
      const StateIndex state = walkers[k];
      if (state == start) builder.add({.first_state = start, .length = length, .basin = length});
      starts[kept] = start;
      walkers[kept] = state;
      kept += state > start ? 1 : 0;
    }
    walking = kept;
    stepper.step({walkers.data(), walking});
  }
}

/// The number of cycles, estimated from the cycle lengths of a few states.
double estimate_cycles(const Stepper& stepper) {
  constexpr int samples = 16;
  double share = 0;
  for (StateIndex k = 1; k <= samples; ++k) {
    const StateIndex start = scramble(k, stepper.parts());
    double length = 1;
    for (StateIndex state = stepper.step(start); state != start; state = stepper.step(state)) {
      ++length;
    }
    share += 1 / length / samples;
  }
  return share * static_cast<double>(StateIndex{1} << stepper.parts());
}

}  // namespace

bool is_permutation(const Network& network, const Rule& rule) {
  const std::size_t width = parts_per_neuron(network.alphabet());
  std::vector<bool> copied(network.parts());
  for (const Block& block : rule.blocks(network.neurons())) {
    for (std::size_t k = 0; k < width * block.size(); ++k) {
      const auto source =
          dictator_of(gate_form(network, rule, width * block[k / width] + k % width));
      if (!source || copied[*source] || std::ranges::count(block, *source / width) == 0)
        return false;
      copied[*source] = true;
    }
  }
  return true;
}

Census permutation_census(const Network& network, const Rule& rule, const Resources& resources,
                          std::uint64_t top) {
  const Stepper stepper(network, rule);
  require_room_to_list(resources, std::min(static_cast<double>(top), estimate_cycles(stepper)), 0);

  const std::uint64_t states = std::uint64_t{1} << network.parts();
  const std::uint64_t batch = std::min<std::uint64_t>(states, 1024);
  const std::uint64_t task_size = std::min(states, 64 * batch);
  std::vector<CensusBuilder> builders(resources.thread_count(), CensusBuilder(top));
  parallel_for(resources, "listing cycles", states / task_size, [&](auto task, auto worker) {
    std::vector<StateIndex> starts(batch);
    std::vector<StateIndex> walkers(batch);
    for (StateIndex first = task * task_size; first < (task + 1) * task_size; first += batch) {
      std::iota(starts.begin(), starts.end(), first);
      list_cycles(stepper, starts, walkers, builders[worker]);
    }
  });
  Census census = CensusBuilder::join(std::move(builders));
  // Every state was found on a cycle, or the basins would fall short of this.
  census.garden_of_eden = states - census.state_count;
  census.transient_histogram = {census.state_count};
  return census;
}

}  // namespace hopcube::space
