// Statistics over an ensemble. The counts are exact; the doubles are summaries of them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "hopcube/experiment/trials.hpp"
#include "hopcube/io/output.hpp"

namespace hopcube {

/// A probability and its 95% Wilson interval.
struct Proportion {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// For the mean of `trials` independent values in [0, 1]. Conservative unless each is 0 or 1.
Proportion proportion_of(double sum, std::uint64_t trials);

/// How often a start ends on a cycle of one length.
struct LengthPerStart {
  std::uint64_t length = 0;
  /// In an exhaustive experiment every state of every network is a run, but each network has the
  /// same weight in `probability`.
  Outcome outcome{};
  Proportion probability{};
};

/// How many of all the attractors found have one length.
struct LengthPerAttractor {
  std::uint64_t length = 0;
  std::uint64_t attractors = 0;
  double share = 0;
};

/// The runs at one size. The means leave out censored runs, and are absent if there are no others.
struct RunsAtSize {
  std::size_t neurons = 0;
  std::uint64_t runs = 0;
  std::uint64_t censored = 0;
  std::optional<double> mean_length{};
  std::optional<double> mean_transient{};
};

/// The networks of one size.
struct NetworksAtSize {
  std::size_t neurons = 0;
  std::uint64_t networks = 0;
  double mean_attractors = 0;
  /// The standard error of that mean; absent for a single network.
  std::optional<double> attractors_error{};
  /// Over all the attractors of these networks.
  double mean_length_per_attractor = 0;
  /// Over all their states.
  double mean_length_per_start = 0;
  double mean_transient = 0;
  std::uint64_t longest_transient = 0;
};

/// Every list is in rising order of its first member.
struct Experiment {
  ExperimentOptions options;
  /// Censored runs count in the denominator of every probability. Their length is 0.
  LengthPerStart censored{};
  std::vector<LengthPerStart> cycle_lengths{};
  /// Empty if exhaustive.
  std::vector<RunsAtSize> runs_by_size{};
  /// Empty unless exhaustive.
  std::vector<LengthPerAttractor> attractor_lengths{};
  std::vector<NetworksAtSize> networks_by_size{};
  std::vector<NetworkRow> networks{};
};

/// The result, from all the trials. Refuses a partial result with any other number of them.
Experiment finish_experiment(const ExperimentOptions& options, const ExperimentPartial& all);

Experiment run_experiment(const ExperimentOptions& options, const Resources& resources = {});

enum class ExperimentFormat { text, json, csv, svg };

constexpr std::array<std::string_view, 4> names_of(ExperimentFormat) {
  return {"text", "json", "csv", "svg"};
}

void write_text(Output& output, const Experiment& experiment);
void write_json(Output& output, const Experiment& experiment);
/// The cycle lengths or, if exhaustive, a row for each network.
void write_csv(Output& output, const Experiment& experiment);
/// The histogram of cycle lengths and, if exhaustive, means against N.
void write_svg(Output& output, const Experiment& experiment);
void write_as(Output& output, const Experiment& experiment, ExperimentFormat format);

/// Writes every table as CSV, with experiment.json and experiment.svg, making the folder if need
/// be.
void write_folder(const std::filesystem::path& folder, const Experiment& experiment);

}  // namespace hopcube
