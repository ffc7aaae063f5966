// A census as JSON and as CSV. Energies are exact; means and the entropy are rounded to 12 digits,
// which keeps the last bits of a logarithm out of the output.
#include <iterator>

#include <fmt/compile.h>
#include <fmt/format.h>

#include "hopcube/io/stream.hpp"
#include "hopcube/io/write.hpp"
#include "hopcube/model/structure.hpp"
#include "hopcube/model/value_writer.hpp"
#include "hopcube/report/analysis.hpp"
#include "hopcube/space/cycles.hpp"

#include "report/heading.hpp"

namespace hopcube {
namespace {

/// Writes some text for each listed attractor.
class AttractorWriter {
 public:
  AttractorWriter(const Analysis& analysis, const Resources& resources)
      : analysis_(analysis),
        resources_(resources),
        cycles_(analysis.network, analysis.rule),
        energies_(analysis.network.denominator()) {}

  void write_json(Output& output) const {
    write(output, [&](std::string& text, std::uint64_t number, const Attractor& attractor) {
      const Cycle cycle = cycles_.of(attractor);
      fmt::format_to(std::back_inserter(text),
                     FMT_COMPILE(R"({}    {{"length": {}, "basin": {}, "longest_transient": {}, )"
                                 R"("mean_transient": {:.12g}, "energy": "{}", "tied": {}, )"
                                 R"("states": [)"),
                     number == 1 ? "\n" : ",\n", attractor.length, attractor.basin,
                     attractor.longest_transient, attractor.mean_transient(), exact(cycle.energy),
                     cycle.tied);
      for (const StateIndex state : cycle.states) {
        text += state == attractor.first_state ? "\"" : ", \"";
        append(text, state);
        text += '"';
      }
      text += "]}";
    });
  }

  void write_attractors_csv(Output& output) const {
    output.write(
        "attractor,length,basin,longest_transient,mean_transient,energy,tied,first_state\n");
    write(output, [&](std::string& text, std::uint64_t number, const Attractor& attractor) {
      const Cycle cycle = cycles_.of(attractor);
      fmt::format_to(std::back_inserter(text), FMT_COMPILE("{},{},{},{},{:.12g},{},{},"), number,
                     attractor.length, attractor.basin, attractor.longest_transient,
                     attractor.mean_transient(), exact(cycle.energy), cycle.tied);
      append(text, attractor.first_state);
      text += '\n';
    });
  }

  void write_cycles_csv(Output& output) const {
    output.write("attractor,step,index,energy,tied,state\n");
    write(output, [&](std::string& text, std::uint64_t number, const Attractor& attractor) {
      for (std::uint64_t step = 0; const StateIndex state : cycles_.states(attractor)) {
        fmt::format_to(std::back_inserter(text), FMT_COMPILE("{},{},{},{},{},"), number, step++,
                       state, exact(cycles_.energy(state)), cycles_.meets_tie(state));
        append(text, state);
        text += '\n';
      }
    });
  }

 private:
  template <class AppendOne>
  void write(Output& output, AppendOne append_one) const {
    const Census& census = analysis_.census;
    const std::uint64_t piece = 1 + 2048 / census.cycle_lengths.back().length;
    write_in_order(output, resources_, census.attractors.size(), piece,
                   [&](std::string& text, std::uint64_t first, std::uint64_t last) {
                     for (auto k = first; k < last; ++k)
                       append_one(text, k + 1, census.attractors[k]);
                   });
  }

  void append(std::string& text, StateIndex state) const {
    append_state(text, state, analysis_.network.parts(), analysis_.network.alphabet());
  }

  std::string exact(const Rational& energy) const {
    std::string text;
    energies_.append(text, energy.numerator);
    return text;
  }

  const Analysis& analysis_;
  const Resources& resources_;
  Cycles cycles_;
  ValueWriter energies_;
};

void write_summary_csv(Output& output, const Analysis& analysis) {
  const auto& [network, rule, census] = analysis;
  output.write(
      "neurons,states,structure,thresholds,rule,state_count,attractor_count,garden_of_eden,"
      "basin_entropy,mean_transient,longest_transient\n");
  output.print(
      "{},{},{},{},{},{},{},{},{:.12g},{:.12g},{}\n", network.neurons(),
      to_name(network.alphabet()), csv_cell(structure_words(network)), network.has_threshold(),
      csv_cell(describe(rule)), census.state_count, census.attractor_count,
      census.garden_of_eden ? std::to_string(*census.garden_of_eden) : "", census.basin_entropy(),
      census.mean_transient(), census.transient_histogram.size() - 1);
}

}  // namespace

void write_json(Output& output, const Analysis& analysis, const Resources& resources,
                std::string_view more) {
  const auto& [network, rule, census] = analysis;
  report::open_json(output, network, rule);
  output.print(R"(  "state_count": {},
  "attractor_count": {},
  "garden_of_eden": {},
  "basin_entropy": {:.12g},
  "mean_transient": {:.12g},
  "transient_histogram": [{}],
  "cycle_lengths": [)",
               census.state_count, census.attractor_count,
               census.garden_of_eden ? std::to_string(*census.garden_of_eden) : "null",
               census.basin_entropy(), census.mean_transient(),
               fmt::join(census.transient_histogram, ", "));
  for (const char* comma = ""; const auto& [length, attractors, basin] : census.cycle_lengths) {
    output.print("{}\n    {{\"length\": {}, \"attractors\": {}, \"basin\": {}}}",
                 std::exchange(comma, ","), length, attractors, basin);
  }
  output.print("\n  ],\n{}  \"attractors\": [", more);
  AttractorWriter(analysis, resources).write_json(output);
  output.write("\n  ]\n}\n");
}

void write_tables(const std::filesystem::path& folder, const Analysis& analysis,
                  const Resources& resources) {
  const Census& census = analysis.census;
  // No table is put in place until all are written.
  Output summary(folder / "summary.csv");
  Output lengths(folder / "cycle_lengths.csv");
  Output transients(folder / "transients.csv");
  Output attractors(folder / "attractors.csv");
  Output cycles(folder / "cycles.csv");

  write_summary_csv(summary, analysis);
  lengths.write("length,attractors,basin\n");
  for (const CycleLength& row : census.cycle_lengths) {
    lengths.print("{},{},{}\n", row.length, row.attractors, row.basin);
  }
  transients.write("depth,states\n");
  for (std::size_t depth = 0; depth < census.transient_histogram.size(); ++depth) {
    transients.print("{},{}\n", depth, census.transient_histogram[depth]);
  }
  const AttractorWriter writer(analysis, resources);
  writer.write_attractors_csv(attractors);
  writer.write_cycles_csv(cycles);
  for (Output* table : {&cycles, &attractors, &transients, &lengths, &summary}) table->commit();
}

}  // namespace hopcube
