#include <algorithm>

#include "hopcube/graph/palette.hpp"
#include "hopcube/io/chart.hpp"
#include "hopcube/io/text.hpp"
#include "hopcube/report/basin_field.hpp"
#include "hopcube/report/heat_map.hpp"
#include "hopcube/report/report.hpp"

namespace hopcube {
namespace {

constexpr std::size_t most_bars = 40;

/// Takes a logarithmic scale for counts if a linear one would hide the smallest.
Figure chart_figure(std::string name, BarChart chart, bool counts = true) {
  double smallest = 0;
  double largest = 0;
  for (const Bar& bar : chart.bars) {
    if (bar.value > 0 && (smallest == 0 || bar.value < smallest)) smallest = bar.value;
    largest = std::max(largest, bar.value);
  }
  chart.logarithmic = counts && largest > 60 * smallest;
  return {std::move(name), to_svg(chart)};
}

/// A bar for each of the first attractors, in its own colour.
template <class Listing, class Value>
BarChart by_attractor(std::string title, std::string unit, const Listing& census, Value value) {
  BarChart chart{.title = std::move(title), .x_label = "attractor", .y_label = std::move(unit)};
  for (std::size_t k = 0; k < std::min(census.attractors.size(), most_bars); ++k) {
    chart.bars.push_back({.label = std::to_string(k + 1),
                          .value = static_cast<double>(census.attractors[k].*value),
                          .colour = attractor_colour(k + 1)});
  }
  if (chart.bars.size() < census.attractor_count) {
    chart.x_label += fmt::format(" (the first {} of {})", chart.bars.size(),
                                 with_commas(census.attractor_count));
  }
  return chart;
}

/// A bar for each row, or for each run of rows where there are too many.
template <class Key, class Count>
BarChart histogram(BarChart chart, std::size_t rows, Key key, Count count) {
  const std::size_t run = (rows + most_bars - 1) / most_bars;
  for (std::size_t first = 0; first < rows; first += run) {
    const std::size_t last = std::min(first + run, rows) - 1;
    Bar& bar = chart.bars.emplace_back(Bar{with_commas(key(first))});
    if (last > first) bar.label += "–" + with_commas(key(last));
    for (std::size_t row = first; row <= last; ++row) bar.value += static_cast<double>(count(row));
  }
  return chart;
}

template <class Subject>
std::vector<Figure> pictures_of(const Subject& analysis) {
  return {{"basins", to_svg(trace_basin_field(analysis.network, analysis.rule, analysis.census))},
          {"weights", heat_map_svg(analysis.network)}};
}

}  // namespace

std::vector<Figure> figures_of(const Analysis& analysis) {
  const Census& census = analysis.census;
  const auto& lengths = census.cycle_lengths;
  const auto& depths = census.transient_histogram;
  std::vector<Figure> figures = pictures_of(analysis);
  figures.push_back(chart_figure("basin_sizes",
                                 by_attractor("Basin sizes", "states", census, &Attractor::basin)));
  figures.push_back(chart_figure(
      "transients", histogram(
                        {.title = "Transients", .x_label = "steps to a cycle", .y_label = "states"},
                        depths.size(), [](std::size_t row) { return row; },
                        [&](std::size_t row) { return depths[row]; })));
  const auto by_length = [&](std::string title, std::string unit,
                             std::uint64_t CycleLength::*count) {
    return histogram(
        {.title = std::move(title), .x_label = "cycle length", .y_label = std::move(unit)},
        lengths.size(), [&](std::size_t row) { return lengths[row].length; },
        [&](std::size_t row) { return lengths[row].*count; });
  };
  figures.push_back(chart_figure(
      "cycle_lengths", by_length("Cycle lengths", "attractors", &CycleLength::attractors)));
  figures.push_back(chart_figure("cycle_length_basins",
                                 by_length("Where the states end", "states", &CycleLength::basin)));
  return figures;
}

std::vector<Figure> figures_of(const AsyncAnalysis& analysis) {
  const AsyncCensus& census = analysis.census;
  const auto& sizes = census.attractor_sizes;
  std::vector<Figure> figures = pictures_of(analysis);
  if (census.committed_states) {
    figures.push_back(chart_figure(
        "weak_basins", by_attractor("Weak basins", "states", census, &AsyncAttractor::weak_basin)));
    figures.push_back(chart_figure("strong_basins", by_attractor("Strong basins", "states", census,
                                                                 &AsyncAttractor::strong_basin)));
  }
  figures.push_back(
      chart_figure("attractor_sizes",
                   histogram(
                       {.title = "Attractor sizes", .x_label = "states", .y_label = "attractors"},
                       sizes.size(), [&](std::size_t row) { return sizes[row].size; },
                       [&](std::size_t row) { return sizes[row].attractors; })));
  if (census.probability_error) {
    const BarChart chart = by_attractor("Where random updates end", "probability", census,
                                        &AsyncAttractor::probability);
    figures.push_back(chart_figure("probabilities", chart, false));
  }
  return figures;
}

}  // namespace hopcube
