// Fills a page from either kind of analysis.
#include "hopcube/report/report.hpp"

#include <deque>

#include <fmt/format.h>

#include "hopcube/io/text.hpp"
#include "hopcube/model/refusal.hpp"
#include "hopcube/space/cycles.hpp"
#include "hopcube/theory/verify.hpp"

#include "report/async_words.hpp"
#include "report/heading.hpp"
#include "report/page.hpp"

namespace hopcube {
namespace {

using report::Cell;
using report::Page;

constexpr std::size_t most_rows = 500;
constexpr std::size_t most_states_in_row = 16;

/// Every claim on a small network. On a large one, those about its own rule that a census settles.
Verification quick_verdicts(const Network& network, const Rule& rule, const Census* parallel_census,
                            const Resources& resources) {
  VerifyOptions options{.claims = {.ties = rule.ties}, .unasked_parts = 20};
  if (network.parts() > options.unasked_parts) {
    options.claims.mode = rule.mode;
    options.claims.anti = rule.anti;
    options.parallel_census = parallel_census;
  }
  Verification verification;
  try {
    verification = verify(network, options, resources);
  } catch (const Refusal& refusal) {
    verification.notes.push_back(fmt::format("Not checked: {}.", refusal.what()));
  }
  if (!verification.skipped.empty()) {
    verification.notes.push_back(fmt::format("Left to hopcube verify --claim, for their cost: {}.",
                                             fmt::join(verification.skipped, ", ")));
  }
  return verification;
}

template <class Subject>
Page start_page(const Subject& analysis, std::string_view title) {
  const auto& [network, rule, census] = analysis;
  Page page{.title = std::string(title),
            .lead = {"Network: " + report::network_words(network), "Rule: " + describe(rule)},
            .facts = {{with_commas(census.state_count), "states"}},
            .figures = figures_of(analysis)};
  if (!network.names().empty()) {
    page.lead.push_back(
        fmt::format("Neurons, in a state's order: {}", fmt::join(network.names(), ", ")));
  }
  const std::size_t rows = std::min(census.attractors.size(), most_rows);
  if (rows < census.attractor_count) {
    page.table_note =
        fmt::format("The first {} of {}; attractors.csv has {}. ", rows,
                    with_commas(census.attractor_count), with_commas(census.attractors.size()));
  }
  page.rows.resize(rows);
  return page;
}

Cell count_cell(std::uint64_t count) { return {with_commas(count), static_cast<double>(count)}; }

Cell share_cell(std::uint64_t part, std::uint64_t whole) {
  return {percent(part, whole), static_cast<double>(part)};
}

std::vector<std::string> spell_states(const Network& network, std::span<const StateIndex> states,
                                      std::uint64_t count) {
  std::vector<std::string> lines;
  for (const StateIndex state : states.first(std::min(states.size(), most_states_in_row))) {
    append_state(lines.emplace_back(), state, network.parts(), network.alphabet());
  }
  if (lines.size() < count) lines.push_back("and " + with_commas(count - lines.size()) + " more");
  return lines;
}

void save(const std::filesystem::path& folder, const Page& page) {
  // No file is put in place until all are written.
  std::deque<Output> files;
  for (const Figure& figure : page.figures) {
    files.emplace_back(folder / (figure.name + ".svg")).write(figure.svg);
  }
  report::write_html(files.emplace_back(folder / "report.html"), page);
  for (Output& file : files) file.commit();
}

}  // namespace

void write_report(const std::filesystem::path& folder, const Analysis& analysis,
                  std::string_view title, const Resources& resources) {
  const auto& [network, rule, census] = analysis;
  Page page = start_page(analysis, title);
  const bool reusable =
      rule.mode == Mode::parallel && census.attractors.size() == census.attractor_count;
  page.verification = quick_verdicts(network, rule, reusable ? &census : nullptr, resources);
  page.facts.insert(
      page.facts.end(),
      {{with_commas(census.attractor_count),
        census.attractor_count == 1 ? "attractor" : "attractors"},
       {with_commas(census.cycle_lengths.back().length), "longest cycle"},
       {fmt::format("{:.2f}", census.mean_transient()),
        "mean transient; longest " + with_commas(census.transient_histogram.size() - 1)},
       {census.garden_of_eden ? percent(*census.garden_of_eden, census.state_count) : "not counted",
        "Garden of Eden"},
       {fmt::format("{:.2f} bits", census.basin_entropy()), "basin entropy"}});
  page.columns = {"Length", "Basin", "Share", "Longest", "Mean", "Energy", "Tie"};
  page.table_note += "Longest and mean are transients. The energy is the lowest on the cycle.";
  const Cycles cycles(network, rule);
  for (std::size_t k = 0; k < page.rows.size(); ++k) {
    const Attractor& attractor = census.attractors[k];
    const Cycle cycle = cycles.of(attractor);
    const double energy = to_double(cycle.energy);
    page.rows[k] = {
        {count_cell(attractor.length),
         count_cell(attractor.basin),
         share_cell(attractor.basin, census.state_count),
         count_cell(attractor.longest_transient),
         {fmt::format("{:.2f}", attractor.mean_transient()), attractor.mean_transient()},
         {fmt::format("{:.6g}", energy), energy},
         cycle.tied ? Cell{"yes", 1} : Cell{"no", 0}},
        spell_states(network, cycle.states, attractor.length)};
  }
  save(folder, page);
}

void write_report(const std::filesystem::path& folder, const AsyncAnalysis& analysis,
                  std::string_view title, const Resources& resources) {
  const auto& [network, rule, census] = analysis;
  Page page = start_page(analysis, title);
  page.verification = quick_verdicts(network, rule, nullptr, resources);
  page.facts.push_back(
      {counted(census.attractor_count, "attractor"), report::attractor_kinds(census)});
  page.columns = {"Size"};
  page.table_note += "A * is a neuron that varies.";
  if (census.committed_states) {
    page.facts.push_back({percent(*census.committed_states, census.state_count),
                          "of states can reach only one attractor"});
    page.columns.insert(page.columns.end(), {"Weak basin", "Share", "Strong basin"});
    page.table_note += " A weak basin can reach its attractor; a strong basin can reach no other.";
  }
  if (census.probability_error) {
    page.facts.push_back({report::format_error_bound(*census.probability_error),
                          "bound on the error of a probability"});
    page.columns.emplace_back("Probability");
  }
  for (std::size_t k = 0; k < page.rows.size(); ++k) {
    const AsyncAttractor& attractor = census.attractors[k];
    auto& [cells, states] = page.rows[k];
    cells = {count_cell(attractor.size)};
    if (census.committed_states) {
      cells.insert(cells.end(), {count_cell(attractor.weak_basin),
                                 share_cell(attractor.weak_basin, census.state_count),
                                 count_cell(attractor.strong_basin)});
    }
    if (census.probability_error) {
      cells.push_back({fmt::format("{:.6f}", attractor.probability), attractor.probability});
    }
    if (attractor.size > 1)
      states = spell_states(network, census.states_of(attractor), attractor.size);
    states.insert(states.begin(), format_pattern(network, attractor));
  }
  save(folder, page);
}

}  // namespace hopcube
