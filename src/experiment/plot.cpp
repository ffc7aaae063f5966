#include <algorithm>

#include "hopcube/experiment/experiment.hpp"
#include "hopcube/io/chart.hpp"
#include "hopcube/io/text.hpp"

namespace hopcube {
namespace {

std::string plot_title(const Ensemble& ensemble) {
  std::string title(to_name(ensemble.family));
  if (ensemble.family == Family::arbitrary) {
    title = "Re " + format_shape(ensemble.real_part);
    if (ensemble.alphabet == Alphabet::complex) title += ", Im " + format_shape(ensemble.imag_part);
  } else if (ensemble.family == Family::polar) {
    title =
        fmt::format("magnitude {}, phase {}", to_name(ensemble.magnitude), to_name(ensemble.phase));
  }
  return title + (ensemble.thresholds ? ", random T" : "");
}

Bar probability_bar(std::string label, const Proportion& p, bool muted) {
  return {std::move(label), p.value, std::pair{p.low, p.high}, muted};
}

/// Lengths get a bar each until no more than this share is left, or there is no more room.
std::uint64_t last_plotted_length(const Experiment& experiment) {
  constexpr double negligible = 0.005;
  double left = 1 - experiment.censored.probability.value;
  std::uint64_t last = 12;
  for (const LengthPerStart& row : experiment.cycle_lengths) {
    if (left > negligible) last = std::max(last, row.length);
    left -= row.probability.value;
  }
  return std::min<std::uint64_t>(last, 32);
}

/// A bar for each length up to `last`, and one for the rest.
template <class Row, class MakeBar>
std::vector<Bar> length_bars(const std::vector<Row>& rows, std::uint64_t last, MakeBar make_bar) {
  std::vector<Bar> bars;
  for (std::uint64_t length = 1; length <= last; ++length) bars.push_back({std::to_string(length)});
  Bar rest{.label = fmt::format(">{}", last), .muted = true};
  for (const Row& row : rows) {
    const Bar bar = make_bar(row);
    if (row.length <= last) bars[row.length - 1] = bar;
    rest.value += row.length > last ? bar.value : 0;
  }
  // Empty slots leave room for these longer labels.
  if (rest.value > 0) bars.insert(bars.end(), {Bar{}, rest});
  return bars;
}

BarChart per_start_chart(const Experiment& experiment) {
  const ExperimentOptions& options = experiment.options;
  const auto& lengths = experiment.cycle_lengths;
  const std::uint64_t last = last_plotted_length(experiment);
  BarChart chart{plot_title(options.ensemble),
                 fmt::format("{}, N = {}", counted(options.trials(), "network"),
                             format_interval(options.neurons)),
                 "cycle length L", "probability per start",
                 length_bars(lengths, last, [](const LengthPerStart& row) {
                   return probability_bar(std::to_string(row.length), row.probability, false);
                 })};
  const auto mode = std::ranges::max_element(
      lengths, {}, [](const LengthPerStart& row) { return row.probability.value; });
  if (mode != lengths.end())
    chart.subtitle += fmt::format("; P(L = {}) = {:.3f}", mode->length, mode->probability.value);
  if (experiment.censored.outcome.runs > 0) {
    chart.bars.resize(chart.bars.size() + last / 8);
    chart.bars.insert(chart.bars.end(),
                      {probability_bar("censored", experiment.censored.probability, true), Bar{}});
  }
  return chart;
}

BarChart size_chart(const Experiment& experiment, std::string title, double NetworksAtSize::*mean) {
  BarChart chart{.title = std::move(title), .x_label = "neurons N", .y_label = "mean"};
  for (const NetworksAtSize& size : experiment.networks_by_size) {
    chart.bars.push_back({std::to_string(size.neurons), size.*mean});
  }
  return chart;
}

std::vector<BarChart> census_charts(const Experiment& experiment) {
  return {per_start_chart(experiment),
          {"Cycle lengths of the attractors", "", "cycle length L", "share of attractors",
           length_bars(experiment.attractor_lengths, last_plotted_length(experiment),
                       [](const LengthPerAttractor& row) {
                         return Bar{std::to_string(row.length), row.share};
                       })},
          size_chart(experiment, "Cycle length per start", &NetworksAtSize::mean_length_per_start),
          size_chart(experiment, "Cycle length per attractor",
                     &NetworksAtSize::mean_length_per_attractor),
          size_chart(experiment, "Transient per start", &NetworksAtSize::mean_transient),
          size_chart(experiment, "Attractors per network", &NetworksAtSize::mean_attractors)};
}

}  // namespace

void write_svg(Output& output, const Experiment& experiment) {
  if (!experiment.options.exhaustive) return output.write(to_svg(per_start_chart(experiment)));
  const std::vector<BarChart> charts = census_charts(experiment);
  const auto width = static_cast<std::size_t>(charts[0].width);
  const auto height = static_cast<std::size_t>(charts[0].height);
  output.print(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} "
      "{1}\">\n",
      2 * width, charts.size() / 2 * height);
  for (std::size_t k = 0; k < charts.size(); ++k) {
    output.print("<g transform=\"translate({} {})\">\n{}</g>\n", k % 2 * width, k / 2 * height,
                 to_svg(charts[k]));
  }
  output.write("</svg>\n");
}

}  // namespace hopcube
