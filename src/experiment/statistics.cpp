#include <algorithm>
#include <cmath>

#include "hopcube/experiment/experiment.hpp"
#include "hopcube/model/refusal.hpp"

namespace hopcube {
namespace {

template <class A, class B>
double quotient(A a, B b) {
  return static_cast<double>(a) / static_cast<double>(b);
}

void summarize_runs(const ExperimentPartial& all, Experiment& result) {
  for (const auto& [length, outcome] : all.outcomes) {
    const LengthPerStart row{
        length, outcome, proportion_of(static_cast<double>(outcome.runs), result.options.trials())};
    if (length == 0) result.censored = row;
    if (length != 0) result.cycle_lengths.push_back(row);
  }
  for (const auto& [neurons, tally] : all.sizes) {
    RunsAtSize& size =
        result.runs_by_size.emplace_back(RunsAtSize{neurons, tally.runs, tally.censored});
    if (tally.runs == tally.censored) continue;
    size.mean_length = quotient(tally.total_length, tally.runs - tally.censored);
    size.mean_transient = quotient(tally.total_transient, tally.runs - tally.censored);
  }
}

void summarize_lengths(Experiment& result) {
  struct Sums {
    Outcome starts;
    double shares = 0;
    std::uint64_t attractors = 0;
  };
  std::map<std::uint64_t, Sums> by_length;
  std::uint64_t attractors = 0;
  for (const NetworkRow& row : result.networks) {
    attractors += row.attractors;
    for (const CycleLength& cycles : row.cycle_lengths) {
      Sums& sums = by_length[cycles.length];
      sums.starts = {sums.starts.runs + cycles.basin, std::min(sums.starts.first_trial, row.trial)};
      sums.shares += quotient(cycles.basin, row.states);
      sums.attractors += cycles.attractors;
    }
  }
  for (const auto& [length, sums] : by_length) {
    result.cycle_lengths.push_back(
        {length, sums.starts, proportion_of(sums.shares, result.networks.size())});
    result.attractor_lengths.push_back(
        {length, sums.attractors, quotient(sums.attractors, attractors)});
  }
}

NetworksAtSize summarize_size(const std::vector<const NetworkRow*>& rows) {
  const auto mean = [&](const auto& value) {
    double sum = 0;
    for (const NetworkRow* row : rows) sum += static_cast<double>(std::invoke(value, *row));
    return quotient(sum, rows.size());
  };
  NetworksAtSize size{rows.front()->neurons, rows.size(), mean(&NetworkRow::attractors)};
  const double variance = mean([&](const NetworkRow& row) {
    const double gap = static_cast<double>(row.attractors) - size.mean_attractors;
    return gap * gap;
  });
  if (rows.size() > 1) size.attractors_error = std::sqrt(quotient(variance, rows.size() - 1));
  size.mean_length_per_attractor =
      mean([](const NetworkRow& row) {
        return row.mean_length_per_attractor() * static_cast<double>(row.attractors);
      }) /
      size.mean_attractors;
  size.mean_length_per_start = mean(&NetworkRow::mean_length_per_start);
  size.mean_transient = mean(&NetworkRow::mean_transient);
  for (const NetworkRow* row : rows)
    size.longest_transient = std::max(size.longest_transient, row->longest_transient);
  return size;
}

void summarize_networks(const ExperimentPartial& all, Experiment& result) {
  std::map<std::size_t, std::vector<const NetworkRow*>> by_size;
  for (const auto& [trial, row] : all.networks) {
    result.networks.push_back(row);
    by_size[row.neurons].push_back(&row);
  }
  for (const auto& [neurons, rows] : by_size)
    result.networks_by_size.push_back(summarize_size(rows));
  summarize_lengths(result);
}

double mean_cycle_length(const NetworkRow& row, std::uint64_t CycleLength::*weight,
                         std::uint64_t total) {
  double sum = 0;
  for (const CycleLength& cycles : row.cycle_lengths) {
    sum += static_cast<double>(cycles.length) * static_cast<double>(cycles.*weight);
  }
  return quotient(sum, total);
}

}  // namespace

std::uint64_t NetworkRow::fixed_points() const {
  return cycle_lengths.at(0).length == 1 ? cycle_lengths[0].attractors : 0;
}

double NetworkRow::mean_length_per_attractor() const {
  return mean_cycle_length(*this, &CycleLength::attractors, attractors);
}

double NetworkRow::mean_length_per_start() const {
  return mean_cycle_length(*this, &CycleLength::basin, states);
}

double NetworkRow::mean_transient() const { return quotient(total_transient, states); }

Proportion proportion_of(double sum, std::uint64_t trials) {
  constexpr double z = 1.959963984540054;
  const auto n = static_cast<double>(trials);
  const double centre = (sum + z * z / 2) / (n + z * z);
  const double reach = z * std::sqrt(std::max(0.0, sum * (n - sum) / n) + z * z / 4) / (n + z * z);
  return {sum / n, sum == 0 ? 0 : centre - reach, sum == n ? 1 : centre + reach};
}

Experiment finish_experiment(const ExperimentOptions& options, const ExperimentPartial& all) {
  std::uint64_t trials = all.networks.size();
  for (const auto& [length, outcome] : all.outcomes) trials += outcome.runs;
  if (trials != options.trials() || options.exhaustive == all.networks.empty()) {
    throw Refusal("the parts hold {} trials, not this experiment's {}", trials, options.trials());
  }
  Experiment result{options};
  if (!options.exhaustive) result.censored.probability = proportion_of(0, trials);
  (options.exhaustive ? summarize_networks : summarize_runs)(all, result);
  return result;
}

Experiment run_experiment(const ExperimentOptions& options, const Resources& resources) {
  return finish_experiment(options, run_trials(options, 0, options.trials(), resources));
}

}  // namespace hopcube
