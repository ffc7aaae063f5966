#include "experiment/tables.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "hopcube/io/write.hpp"
#include "hopcube/model/refusal.hpp"

namespace hopcube {
namespace {

std::string cell(std::uint64_t count) { return std::to_string(count); }
std::string cell(double value) { return fmt::format("{:.8g}", value); }
std::string cell(const std::optional<double>& value) { return value ? cell(*value) : ""; }

template <class... Values>
void add_row(NumberTable& table, const Values&... values) {
  table.rows.push_back({cell(values)...});
}

std::vector<NumberTable> all_tables(const Experiment& experiment) {
  std::vector<NumberTable> tables{length_table(experiment.cycle_lengths), size_table(experiment)};
  if (experiment.options.exhaustive) {
    tables.push_back(attractor_table(experiment));
    tables.push_back(network_table(experiment));
  }
  return tables;
}

/// With a last row for the censored runs, so that the probabilities add up to 1.
NumberTable lengths_with_censored(const Experiment& experiment) {
  NumberTable table = length_table(experiment.cycle_lengths);
  if (experiment.censored.outcome.runs > 0) {
    table.rows.push_back(length_table({experiment.censored}).rows[0]);
    table.rows.back()[0] = "censored";
  }
  return table;
}

void write_table_csv(Output& output, const NumberTable& table) {
  output.print("{}\n", fmt::join(table.columns, ","));
  for (const auto& row : table.rows) output.print("{}\n", fmt::join(row, ","));
}

std::string json_row(const NumberTable& table, const std::vector<std::string>& row) {
  std::string text;
  for (std::size_t k = 0; k < row.size(); ++k) {
    text += fmt::format("{}\"{}\": {}", k == 0 ? "{" : ", ", table.columns[k],
                        row[k].empty() ? "null" : row[k]);
  }
  return text + "}";
}

}  // namespace

NumberTable length_table(const std::vector<LengthPerStart>& lengths) {
  NumberTable table{"cycle_lengths",
                    {"length", "runs", "probability", "low", "high", "first_trial"}};
  for (const auto& [length, outcome, p] : lengths) {
    add_row(table, length, outcome.runs, p.value, p.low, p.high, outcome.first_trial);
  }
  return table;
}

NumberTable attractor_table(const Experiment& experiment) {
  NumberTable table{"attractor_lengths", {"length", "attractors", "share"}};
  for (const auto& [length, attractors, share] : experiment.attractor_lengths) {
    add_row(table, length, attractors, share);
  }
  return table;
}

NumberTable size_table(const Experiment& experiment) {
  NumberTable table{"sizes", {"neurons", "runs", "censored", "mean_length", "mean_transient"}};
  for (const RunsAtSize& size : experiment.runs_by_size) {
    add_row(table, size.neurons, size.runs, size.censored, size.mean_length, size.mean_transient);
  }
  if (!experiment.options.exhaustive) return table;
  table.columns = {"neurons",
                   "networks",
                   "mean_attractors",
                   "attractors_error",
                   "mean_length_per_attractor",
                   "mean_length_per_start",
                   "mean_transient",
                   "longest_transient"};
  for (const NetworksAtSize& size : experiment.networks_by_size) {
    add_row(table, size.neurons, size.networks, size.mean_attractors, size.attractors_error,
            size.mean_length_per_attractor, size.mean_length_per_start, size.mean_transient,
            size.longest_transient);
  }
  return table;
}

NumberTable network_table(const Experiment& experiment) {
  NumberTable table{"networks",
                    {"trial", "neurons", "attractors", "fixed_points", "longest_cycle",
                     "largest_basin", "mean_length_per_attractor", "mean_length_per_start",
                     "mean_transient", "longest_transient"}};
  for (const NetworkRow& row : experiment.networks) {
    add_row(table, row.trial, row.neurons, row.attractors, row.fixed_points(),
            row.cycle_lengths.back().length, row.largest_basin, row.mean_length_per_attractor(),
            row.mean_length_per_start(), row.mean_transient(), row.longest_transient);
  }
  return table;
}

void write_csv(Output& output, const Experiment& experiment) {
  write_table_csv(output, experiment.options.exhaustive ? network_table(experiment)
                                                        : lengths_with_censored(experiment));
}

void write_json(Output& output, const Experiment& experiment) {
  const auto& [length, censored, p] = experiment.censored;
  output.print(
      "{{\"options\": {},\n \"rule\": {},\n \"count\": {}, \"censored\": {}, "
      "\"censored_interval\": [{}, {}], \"first_censored_trial\": {}",
      serialize(experiment.options), json_string(describe(experiment.options.schedule)),
      experiment.options.trials(), censored.runs, cell(p.low), cell(p.high),
      censored.runs > 0 ? cell(censored.first_trial) : "null");
  for (const NumberTable& table : all_tables(experiment)) {
    output.print(",\n \"{}\": [", table.name);
    for (std::string_view comma; const auto& row : table.rows) {
      output.print("{}\n  {}", std::exchange(comma, ","), json_row(table, row));
    }
    output.write("]");
  }
  output.write("}\n");
}

void write_as(Output& output, const Experiment& experiment, ExperimentFormat format) {
  switch (format) {
    case ExperimentFormat::text:
      return write_text(output, experiment);
    case ExperimentFormat::json:
      return write_json(output, experiment);
    case ExperimentFormat::csv:
      return write_csv(output, experiment);
    case ExperimentFormat::svg:
      return write_svg(output, experiment);
  }
}

void write_folder(const std::filesystem::path& folder, const Experiment& experiment) {
  make_folder(folder);
  std::vector<NumberTable> tables = all_tables(experiment);
  tables[0] = lengths_with_censored(experiment);
  for (const NumberTable& table : tables) {
    Output output(folder / fmt::format("{}.csv", table.name));
    write_table_csv(output, table);
    output.commit();
  }
  for (const auto format : {ExperimentFormat::json, ExperimentFormat::svg}) {
    Output output(folder / fmt::format("experiment.{}", to_name(format)));
    write_as(output, experiment, format);
    output.commit();
  }
}

}  // namespace hopcube
