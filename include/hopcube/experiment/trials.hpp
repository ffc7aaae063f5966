// An experiment in pieces: any range of its trials gives a partial result of integers, and partial
// results merge in any order. So nothing depends on how the trials were shared out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hopcube/ensemble/family.hpp"
#include "hopcube/runtime/resources.hpp"
#include "hopcube/space/census.hpp"
#include "hopcube/trajectory/schedule.hpp"

namespace hopcube {

struct ExperimentOptions {
  Ensemble ensemble{};
  /// Each trial draws its size from this range.
  Interval neurons{5, 70};
  /// The number of trials: by default 10,000, or 1,000 if exhaustive.
  std::optional<std::uint64_t> count{};
  std::uint64_t seed = 0;
  Schedule schedule{};
  /// A run is censored unless a state comes back within this many steps.
  std::uint64_t max_steps = 3000;
  /// A census of each network, in place of one start.
  bool exhaustive = false;

  std::uint64_t trials() const { return count.value_or(exhaustive ? 1000 : 10'000); }

  /// Refuses options that some trial could not run with.
  void check() const;
};

/// The runs with one outcome.
struct Outcome {
  std::uint64_t runs = 0;
  /// The lowest trial among them.
  std::uint64_t first_trial = std::numeric_limits<std::uint64_t>::max();

  friend bool operator==(const Outcome&, const Outcome&) = default;
};

/// The runs at one size. Totals are over those that were not censored.
struct SizeTally {
  std::uint64_t runs = 0;
  std::uint64_t censored = 0;
  std::uint64_t total_length = 0;
  std::uint64_t total_transient = 0;

  friend bool operator==(const SizeTally&, const SizeTally&) = default;
};

/// One trial of an exhaustive experiment.
struct NetworkRow {
  std::uint64_t trial = 0;
  std::size_t neurons = 0;
  std::uint64_t states = 0;
  std::uint64_t attractors = 0;
  std::uint64_t largest_basin = 0;
  std::uint64_t longest_transient = 0;
  std::uint64_t total_transient = 0;
  /// Shortest first.
  std::vector<CycleLength> cycle_lengths{};

  std::uint64_t fixed_points() const;
  double mean_length_per_attractor() const;
  /// Weighted by basin.
  double mean_length_per_start() const;
  double mean_transient() const;

  friend bool operator==(const NetworkRow&, const NetworkRow&) = default;
};

struct ExperimentPartial {
  /// By cycle length, with the censored runs under 0.
  std::map<std::uint64_t, Outcome> outcomes;
  /// By number of neurons.
  std::map<std::size_t, SizeTally> sizes;
  /// By trial. An exhaustive experiment fills this alone.
  std::map<std::uint64_t, NetworkRow> networks;

  /// Adds other trials of the same experiment.
  void merge(const ExperimentPartial& other);

  friend bool operator==(const ExperimentPartial&, const ExperimentPartial&) = default;
};

/// Runs the trials from `first` up to, but not including, `last`.
ExperimentPartial run_trials(const ExperimentOptions& options, std::uint64_t first,
                             std::uint64_t last, const Resources& resources = {});

/// One line of JSON each, and back. Equal values give equal text. Other text is refused.
std::string serialize(const ExperimentOptions& options);
std::string serialize(const ExperimentPartial& partial);
ExperimentOptions parse_experiment_options(std::string_view json);
ExperimentPartial parse_experiment_partial(std::string_view json);

}  // namespace hopcube
