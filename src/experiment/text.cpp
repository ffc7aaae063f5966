// The summary for a terminal, which fits one screen and says what it leaves out.
#include "hopcube/io/text.hpp"

#include <algorithm>

#include "hopcube/experiment/experiment.hpp"

namespace hopcube {
namespace {

/// The positions of the likeliest lengths, shortest first.
std::vector<std::size_t> likeliest(const std::vector<LengthPerStart>& lengths) {
  constexpr std::size_t shown = 12;
  std::vector<std::size_t> order(lengths.size());
  for (std::size_t k = 0; k < order.size(); ++k) order[k] = k;
  std::ranges::stable_sort(order, std::greater{},
                           [&](std::size_t k) { return lengths[k].probability.value; });
  order.resize(std::min(shown, order.size()));
  std::ranges::sort(order);
  return order;
}

std::string with_interval(const Proportion& p) {
  return fmt::format("{:>11.5f}  {:.5f} to {:.5f}", p.value, p.low, p.high);
}

void write_omitted(Output& output, const Experiment& experiment,
                   const std::vector<std::size_t>& shown) {
  const auto& lengths = experiment.cycle_lengths;
  if (shown.size() == lengths.size()) return;
  double rest = 0;
  for (std::size_t k = 0; k < lengths.size(); ++k) {
    rest += std::ranges::binary_search(shown, k) ? 0 : lengths[k].probability.value;
  }
  output.print("Not shown: {}, with probability {:.5f} in all; --json lists them.\n",
               counted(lengths.size() - shown.size(), "rarer length"), rest);
}

void write_runs(Output& output, const Experiment& experiment) {
  output.write("  length         runs  probability  95% interval        first trial\n");
  const auto write_row = [&](std::string_view label, const LengthPerStart& row) {
    output.print("{:>8} {:>12}  {}  {:>11}\n", label, with_commas(row.outcome.runs),
                 with_interval(row.probability), row.outcome.first_trial);
  };
  const std::vector<std::size_t> shown = likeliest(experiment.cycle_lengths);
  for (const std::size_t k : shown) {
    write_row(std::to_string(experiment.cycle_lengths[k].length), experiment.cycle_lengths[k]);
  }
  const bool any_censored = experiment.censored.outcome.runs > 0;
  if (any_censored) write_row("censored", experiment.censored);
  output.write("\n");
  write_omitted(output, experiment, shown);
  if (!experiment.cycle_lengths.empty()) {
    const LengthPerStart& longest = experiment.cycle_lengths.back();
    output.print("The longest cycle has length {} (trial {}).\n", with_commas(longest.length),
                 longest.outcome.first_trial);
  }
  const std::string limit = counted(experiment.options.max_steps, "step");
  if (!any_censored) return output.print("No run was censored at {}.\n", limit);
  output.print(
      "Censored runs {} within {}, and count in every denominator.\n",
      experiment.options.schedule.is_deterministic() ? "closed no cycle" : "met no fixed point",
      limit);
}

void write_censuses(Output& output, const Experiment& experiment) {
  output.write(
      "               attractors a network   mean cycle length           transient\n"
      "  N  networks       mean  std. error  per attractor  per start    mean  longest\n");
  for (const NetworksAtSize& size : experiment.networks_by_size) {
    output.print("{:>3} {:>9} {:>10.2f} {:>11} {:>14.2f} {:>10.2f} {:>7.2f} {:>8}\n", size.neurons,
                 with_commas(size.networks), size.mean_attractors,
                 size.attractors_error ? fmt::format("{:.2f}", *size.attractors_error) : "-",
                 size.mean_length_per_attractor, size.mean_length_per_start, size.mean_transient,
                 size.longest_transient);
  }
  output.write(
      "\n          per start                        per attractor\n"
      "  length  probability  95% interval          share   attractors\n");
  const std::vector<std::size_t> shown = likeliest(experiment.cycle_lengths);
  for (const std::size_t k : shown) {
    const auto& [length, attractors, share] = experiment.attractor_lengths[k];
    output.print("{:>8}  {}  {:.5f} {:>12}\n", length,
                 with_interval(experiment.cycle_lengths[k].probability), share,
                 with_commas(attractors));
  }
  output.write("\n");
  write_omitted(output, experiment, shown);
  output.write("--format csv gives a row for each network.\n");
}

/// The commands that run one trial by itself.
void write_recipe(Output& output, const ExperimentOptions& options) {
  const Ensemble& ensemble = options.ensemble;
  const std::string trial = fmt::format(" --seed {} --trial K", options.seed);
  output.print("To repeat trial K:\n  hopcube generate {} -n {}{} -o m.csv{}\n",
               format_ensemble(ensemble), format_interval(options.neurons), trial,
               ensemble.thresholds ? " --threshold-out t.csv" : "");
  output.print(
      "  hopcube {} m.csv{}{}{}{}\n", options.exhaustive ? "analyze" : "trace",
      ensemble.thresholds ? " --threshold t.csv" : "",
      ensemble.alphabet == Alphabet::complex
          ? ""
          : fmt::format(" --states {}", to_name(ensemble.alphabet)),
      format_schedule(options.schedule),
      options.exhaustive ? "" : fmt::format("{} --max-steps {}", trial, options.max_steps));
}

}  // namespace

void write_text(Output& output, const Experiment& experiment) {
  const ExperimentOptions& options = experiment.options;
  output.print("{}\n{} with N = {}, {}; {}\n\n", format_ensemble(options.ensemble),
               counted(options.trials(), "network"), format_interval(options.neurons),
               options.exhaustive ? "every start" : "one start each", describe(options.schedule));
  (options.exhaustive ? write_censuses : write_runs)(output, experiment);
  write_recipe(output, options);
}

}  // namespace hopcube
