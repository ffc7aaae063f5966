// An asynchronous census as JSON and as CSV. A figure that was not asked for is null, or empty.
#include <iterator>

#include <fmt/format.h>

#include "hopcube/io/stream.hpp"
#include "hopcube/io/write.hpp"
#include "hopcube/model/structure.hpp"
#include "hopcube/report/async_analysis.hpp"

#include "report/heading.hpp"

namespace hopcube {
namespace {

template <class Asked, class Value>
std::string if_asked(const std::optional<Asked>& asked, Value value, const char* otherwise) {
  return asked ? fmt::to_string(value) : otherwise;
}

template <class Value>
std::string if_asked(const std::optional<Value>& value, const char* otherwise) {
  return if_asked(value, value.value_or(0), otherwise);
}

/// Calls `append(text, number, attractor)` for each listed attractor.
template <class Append>
void write_each(Output& output, const AsyncCensus& census, const Resources& resources,
                Append append) {
  const std::uint64_t most_states = std::min(census.attractor_sizes.back().size, census.max_states);
  write_in_order(output, resources, census.attractors.size(), 1 + 4096 / (most_states + 1),
                 [&](std::string& text, std::uint64_t first, std::uint64_t last) {
                   for (auto k = first; k < last; ++k) append(text, k + 1, census.attractors[k]);
                 });
}

}  // namespace

void write_json(Output& output, const AsyncAnalysis& analysis, const Resources& resources) {
  const Network& network = analysis.network;
  const AsyncCensus& census = analysis.census;
  report::open_json(output, network, analysis.rule);
  output.print(R"(  "state_count": {},
  "attractor_count": {},
  "committed_states": {},
  "probability_error": {},
  "attractor_sizes": [)",
               census.state_count, census.attractor_count,
               if_asked(census.committed_states, "null"),
               if_asked(census.probability_error, "null"));
  for (const char* comma = ""; const auto& [size, attractors] : census.attractor_sizes) {
    output.print("{}\n    {{\"size\": {}, \"attractors\": {}}}", std::exchange(comma, ","), size,
                 attractors);
  }
  output.write("\n  ],\n  \"attractors\": [");
  const auto append = [&](std::string& text, std::uint64_t number,
                          const AsyncAttractor& attractor) {
    const std::span<const StateIndex> states = census.states_of(attractor);
    fmt::format_to(
        std::back_inserter(text),
        R"({}    {{"size": {}, "weak_basin": {}, "strong_basin": {}, "probability": {}, )"
        R"("states_left_out": {}, "states": [)",
        number == 1 ? "\n" : ",\n", attractor.size,
        if_asked(census.committed_states, attractor.weak_basin, "null"),
        if_asked(census.committed_states, attractor.strong_basin, "null"),
        if_asked(census.probability_error, attractor.probability, "null"),
        attractor.size - states.size());
    for (const char* before = "\""; const StateIndex state : states) {
      text += std::exchange(before, ", \"");
      append_state(text, state, network.parts(), network.alphabet());
      text += '"';
    }
    text += "]}";
  };
  write_each(output, census, resources, append);
  output.write("\n  ]\n}\n");
}

void write_tables(const std::filesystem::path& folder, const AsyncAnalysis& analysis,
                  const Resources& resources) {
  const Network& network = analysis.network;
  const AsyncCensus& census = analysis.census;
  // No table is put in place until all are written.
  Output summary(folder / "summary.csv");
  Output attractors(folder / "attractors.csv");
  Output states(folder / "states.csv");

  summary.print(
      "neurons,states,structure,thresholds,rule,state_count,attractor_count,committed_states,"
      "probability_error\n{},{},{},{},{},{},{},{},{}\n",
      network.neurons(), to_name(network.alphabet()), csv_cell(structure_words(network)),
      network.has_threshold(), csv_cell(describe(analysis.rule)), census.state_count,
      census.attractor_count, if_asked(census.committed_states, ""),
      if_asked(census.probability_error, ""));
  attractors.write("attractor,size,weak_basin,strong_basin,probability,pattern\n");
  write_each(attractors, census, resources,
             [&](std::string& text, std::uint64_t number, const AsyncAttractor& attractor) {
               text += fmt::format("{},{},{},{},{},{}\n", number, attractor.size,
                                   if_asked(census.committed_states, attractor.weak_basin, ""),
                                   if_asked(census.committed_states, attractor.strong_basin, ""),
                                   if_asked(census.probability_error, attractor.probability, ""),
                                   format_pattern(network, attractor));
             });
  states.write("attractor,index,state\n");
  write_each(states, census, resources,
             [&](std::string& text, std::uint64_t number, const AsyncAttractor& attractor) {
               for (const StateIndex state : census.states_of(attractor)) {
                 fmt::format_to(std::back_inserter(text), "{},{},", number, state);
                 append_state(text, state, network.parts(), network.alphabet());
                 text += '\n';
               }
             });
  for (Output* table : {&states, &attractors, &summary}) table->commit();
}

}  // namespace hopcube
