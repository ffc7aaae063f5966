#include <algorithm>
#include <cmath>

#include "hopcube/io/text.hpp"
#include "hopcube/report/async_analysis.hpp"

#include "report/async_words.hpp"
#include "report/heading.hpp"

namespace hopcube {

std::string format_pattern(const Network& network, const AsyncAttractor& attractor) {
  const std::size_t width = parts_per_neuron(network.alphabet());
  std::string text;
  for (std::size_t part = 0; part < network.parts(); part += width) {
    std::string value = "[*]";
    if ((attractor.varying >> part & (2 * width - 1)) == 0) {
      value = format_state(to_state(attractor.first_state >> part, width), network.alphabet());
    }
    text += (part == 0 ? "[" : " ") + value.substr(1, value.size() - 2);
  }
  return text + "]";
}

namespace report {

std::string attractor_kinds(const AsyncCensus& census) {
  const std::vector<AttractorSize>& sizes = census.attractor_sizes;
  const std::uint64_t fixed = sizes[0].size == 1 ? sizes[0].attractors : 0;
  if (fixed == census.attractor_count) return counted(fixed, "fixed point");
  const std::uint64_t smallest = sizes[fixed > 0 ? 1 : 0].size;
  return fmt::format("{}{} cyclic, of {}{}",
                     fixed > 0 ? counted(fixed, "fixed point") + " and " : "",
                     with_commas(census.attractor_count - fixed),
                     smallest < sizes.back().size ? with_commas(smallest) + " to " : "",
                     counted(sizes.back().size, "state"));
}

std::string format_error_bound(double error) {
  // Two digits must not round a bound down.
  return error == 0 ? "0" : fmt::format("{:.1e}", error * 1.05);
}

}  // namespace report

void write_text(Output& output, const AsyncAnalysis& analysis) {
  const auto& [network, rule, census] = analysis;
  report::write_heading(output, network, rule);
  output.print("States      {}", with_commas(census.state_count));
  if (census.committed_states) {
    output.print("; able to reach only one attractor: {} ({})",
                 with_commas(*census.committed_states),
                 percent(*census.committed_states, census.state_count));
  }
  output.print("\nAttractors  {}: {}\n", with_commas(census.attractor_count),
               report::attractor_kinds(census));
  if (census.probability_error) {
    output.print("Chances     under uniformly random updates from a uniform start; error <= {}\n",
                 report::format_error_bound(*census.probability_error));
  }

  std::vector<std::vector<std::string>> rows{{"#", "size"}};
  if (census.committed_states)
    rows[0].insert(rows[0].end(), {"weak basin", "share", "strong basin"});
  if (census.probability_error) rows[0].emplace_back("probability");
  rows[0].emplace_back(census.attractor_sizes.back().size > 1 ? "states (* varies)" : "state");
  for (const AsyncAttractor& attractor : census.attractors) {
    std::vector<std::string> row{std::to_string(rows.size()), with_commas(attractor.size)};
    if (census.committed_states) {
      row.insert(row.end(), {with_commas(attractor.weak_basin),
                             percent(attractor.weak_basin, census.state_count),
                             with_commas(attractor.strong_basin)});
    }
    if (census.probability_error) row.push_back(fmt::format("{:.6f}", attractor.probability));
    row.push_back(format_pattern(network, attractor));
    rows.push_back(std::move(row));
  }
  if (rows.size() > 1) output.write("\n" + format_columns(rows, true));
  report::write_left_out(output, census.attractor_count - census.attractors.size());
}

}  // namespace hopcube
