#include "hopcube/experiment/trials.hpp"

#include <algorithm>
#include <memory>

#include "hopcube/ensemble/draw.hpp"
#include "hopcube/model/refusal.hpp"
#include "hopcube/runtime/parallel.hpp"
#include "hopcube/trajectory/cycle_finder.hpp"

namespace hopcube {
namespace {

std::size_t largest_size(const ExperimentOptions& options) {
  return static_cast<std::size_t>(options.neurons.high);
}

/// What one thread needs to run trial after trial without allocating.
class Sampler {
 public:
  Sampler(const ExperimentOptions& options, Progress& progress)
      : options_(options),
        pattern_(options.ensemble),
        walker_(options.schedule),
        // A long run reports no progress of its own, but can be cancelled.
        finder_([&progress](std::uint64_t) { progress.advance(0); }) {}

  void run(std::uint64_t trial) {
    const std::size_t n = draw_size(options_.neurons, options_.seed, trial);
    const Draw draw(pattern_, n, options_.seed, trial);
    walker_.load(draw, options_.seed, trial);
    draw_state(n, options_.ensemble.alphabet, options_.seed, trial, start_);
    const Ending ending = finder_.find(walker_, start_, options_.max_steps).value_or(Ending{});
    Outcome& outcome = partial_.outcomes[ending.length];
    outcome = {outcome.runs + 1, std::min(outcome.first_trial, trial)};
    SizeTally& size = partial_.sizes[n];
    ++size.runs;
    size.censored += ending.length == 0 ? 1 : 0;
    size.total_length += ending.length;
    size.total_transient += ending.transient;
  }

  const ExperimentPartial& partial() const { return partial_; }

 private:
  const ExperimentOptions& options_;
  Pattern pattern_;
  Walker walker_;
  CycleFinder finder_;
  PackedState start_;
  ExperimentPartial partial_;
};

ExperimentPartial sample(const ExperimentOptions& options, std::uint64_t first, std::uint64_t last,
                         const Resources& resources) {
  const std::size_t n = largest_size(options);
  const double bytes = ExactRows::bytes_for(n) + CycleFinder::bytes_for(n, options.max_steps);
  resources.require_memory(bytes, "one run");
  const Resources crew{.threads = static_cast<std::size_t>(
                           std::min(static_cast<double>(resources.thread_count()),
                                    static_cast<double>(resources.memory_limit()) / bytes))};
  const std::uint64_t batch = std::clamp<std::uint64_t>((last - first) / (64 * crew.threads), 1,
                                                        1 + 500'000 / (n * n + 1000));
  Progress progress(resources, "runs", last - first);
  std::vector<std::unique_ptr<Sampler>> samplers(crew.threads);
  parallel_for(crew, "", (last - first + batch - 1) / batch,
               [&](std::uint64_t task, std::size_t worker) {
                 if (!samplers[worker])
                   samplers[worker] = std::make_unique<Sampler>(options, progress);
                 const std::uint64_t begin = first + task * batch;
                 const std::uint64_t end = std::min(last, begin + batch);
                 for (std::uint64_t trial = begin; trial < end; ++trial)
                   samplers[worker]->run(trial);
                 progress.advance(end - begin);
               });
  ExperimentPartial total;
  for (const auto& sampler : samplers) {
    if (sampler) total.merge(sampler->partial());
  }
  return total;
}

NetworkRow census_row(const ExperimentOptions& options, std::uint64_t trial,
                      const Resources& resources) {
  const Network network =
      generate({options.ensemble, options.neurons, options.seed, trial}, resources);
  Census census = take_census(network, options.schedule.rule, resources, {.top = 0});
  NetworkRow row{trial,
                 network.neurons(),
                 census.state_count,
                 census.attractor_count,
                 census.basin_sizes.front().basin,
                 census.transient_histogram.size() - 1};
  for (std::size_t depth = 0; const std::uint64_t states : census.transient_histogram) {
    row.total_transient += states * depth++;
  }
  row.cycle_lengths = std::move(census.cycle_lengths);
  return row;
}

/// Small networks get a thread each; a large one gets all the threads and all the memory.
ExperimentPartial take_censuses(const ExperimentOptions& options, std::uint64_t first,
                                std::uint64_t last, const Resources& resources) {
  constexpr std::size_t most_parts_for_one_thread = 22;
  resources.require_memory(static_cast<double>(last - first) * 1000, "a row for each network");
  const auto is_small = [&](std::uint64_t trial) {
    return draw_size(options.neurons, options.seed, trial) *
               parts_per_neuron(options.ensemble.alphabet) <=
           most_parts_for_one_thread;
  };
  std::vector<NetworkRow> rows(last - first);
  const Resources share{.threads = 1,
                        .memory = resources.memory_limit() / resources.thread_count() + 1};
  parallel_for(resources, "small networks", rows.size(), [&](std::uint64_t k, std::size_t) {
    if (is_small(first + k)) rows[k] = census_row(options, first + k, share);
  });
  Progress progress(resources, "large networks", rows.size());
  Resources whole = resources;
  whole.on_progress = [&](std::string_view, double) { progress.advance(0); };
  ExperimentPartial partial;
  for (std::uint64_t trial = first; trial < last; ++trial) {
    partial.networks[trial] =
        is_small(trial) ? std::move(rows[trial - first]) : census_row(options, trial, whole);
    progress.advance();
  }
  return partial;
}

}  // namespace

void ExperimentOptions::check() const {
  constexpr std::uint64_t most_trials = 1'000'000'000'000;
  constexpr std::size_t most_census_parts = 40;
  check_sizes(neurons);
  check_step_limit(max_steps);
  if (trials() < 1 || trials() > most_trials) throw Refusal("--count must be from 1 to 10^12");
  Pattern(ensemble).threshold_bound(largest_size(*this));
  if (!schedule.rule.order.empty() && neurons.low != neurons.high) {
    throw Refusal("a listed --order needs a single size, not -n {}", format_interval(neurons));
  }
  schedule.check(largest_size(*this));
  if (!exhaustive) return;
  if (schedule.rule.mode == Mode::async || schedule.shuffle != Shuffle::none) {
    throw Refusal("--exhaustive needs parallel mode, or serial mode in a fixed order");
  }
  const std::size_t most = most_census_parts / parts_per_neuron(ensemble.alphabet);
  if (largest_size(*this) > most) {
    throw Refusal("--exhaustive takes at most {} neurons, not {}; try -n 2..8", most, neurons.high);
  }
}

void ExperimentPartial::merge(const ExperimentPartial& other) {
  for (const auto& [length, more] : other.outcomes) {
    Outcome& outcome = outcomes[length];
    outcome = {outcome.runs + more.runs, std::min(outcome.first_trial, more.first_trial)};
  }
  for (const auto& [neurons, more] : other.sizes) {
    SizeTally& size = sizes[neurons];
    size = {size.runs + more.runs, size.censored + more.censored,
            size.total_length + more.total_length, size.total_transient + more.total_transient};
  }
  networks.insert(other.networks.begin(), other.networks.end());
}

ExperimentPartial run_trials(const ExperimentOptions& options, std::uint64_t first,
                             std::uint64_t last, const Resources& resources) {
  options.check();
  if (first > last || last > options.trials()) {
    throw Refusal("trials {} to {} are not among the experiment's {}", first, last,
                  options.trials());
  }
  return (options.exhaustive ? take_censuses : sample)(options, first, last, resources);
}

}  // namespace hopcube
