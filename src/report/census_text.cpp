#include <algorithm>

#include <fmt/format.h>

#include "hopcube/io/text.hpp"
#include "hopcube/report/analysis.hpp"
#include "hopcube/space/cycles.hpp"

#include "report/heading.hpp"

namespace hopcube {
namespace {

constexpr std::size_t lengths_on_screen = 5;
constexpr std::size_t depths_on_screen = 8;

void write_totals(Output& output, const Census& census) {
  output.print(
      "States      {}; Garden of Eden (no predecessor): {}\n", with_commas(census.state_count),
      census.garden_of_eden ? fmt::format("{} ({})", with_commas(*census.garden_of_eden),
                                          percent(*census.garden_of_eden, census.state_count))
                            : "not computed (--garden-of-eden)");
  output.print("Attractors  {}; basin entropy {:.3f} bits\n", with_commas(census.attractor_count),
               census.basin_entropy());
  const auto& histogram = census.transient_histogram;
  output.print("Transients  mean {:.2f}, longest {}; states by depth:", census.mean_transient(),
               with_commas(histogram.size() - 1));
  std::string counts;
  std::size_t shown = 0;
  for (; shown < std::min(histogram.size(), depths_on_screen) && counts.size() < 32; ++shown) {
    counts += " " + with_commas(histogram[shown]);
  }
  output.print("{}{}\n", counts, shown < histogram.size() ? " ..." : "");
}

void write_lengths(Output& output, const Census& census) {
  std::vector<CycleLength> lengths = census.cycle_lengths;
  std::ranges::stable_sort(lengths, std::greater{}, &CycleLength::basin);
  lengths.resize(std::min(lengths.size(), lengths_on_screen));
  std::ranges::sort(lengths, {}, &CycleLength::length);
  std::vector<std::vector<std::string>> rows{{"length", "attractors", "basin", "share"}};
  for (const auto& [length, attractors, basin] : lengths) {
    rows.push_back({with_commas(length), with_commas(attractors), with_commas(basin),
                    percent(basin, census.state_count)});
  }
  output.write("\n" + format_columns(rows));
  if (const std::size_t left = census.cycle_lengths.size() - lengths.size(); left > 0) {
    output.print("... and {} with smaller basins, up to length {}\n",
                 counted(left, "more cycle length"),
                 with_commas(census.cycle_lengths.back().length));
  }
}

void write_attractors(Output& output, const Analysis& analysis) {
  const auto& [network, rule, census] = analysis;
  const Cycles cycles(network, rule);
  std::vector<std::vector<std::string>> rows{
      {"#", "length", "basin", "share", "longest", "mean", "energy", "tie", "first state"}};
  for (const Attractor& attractor : census.attractors) {
    const Cycle cycle = cycles.of(attractor);
    rows.push_back({std::to_string(rows.size()), with_commas(attractor.length),
                    with_commas(attractor.basin), percent(attractor.basin, census.state_count),
                    with_commas(attractor.longest_transient),
                    fmt::format("{:.2f}", attractor.mean_transient()),
                    fmt::format("{:.6g}", to_double(cycle.energy)), cycle.tied ? "yes" : "no", ""});
    append_state(rows.back().back(), attractor.first_state, network.parts(), network.alphabet());
  }
  if (rows.size() > 1) output.write("\n" + format_columns(rows, true));
  report::write_left_out(output, census.attractor_count - census.attractors.size());
}

}  // namespace

void write_text(Output& output, const Analysis& analysis) {
  report::write_heading(output, analysis.network, analysis.rule);
  write_totals(output, analysis.census);
  write_lengths(output, analysis.census);
  write_attractors(output, analysis);
}

}  // namespace hopcube
