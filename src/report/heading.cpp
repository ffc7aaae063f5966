#include "report/heading.hpp"

#include <vector>

#include <fmt/format.h>

#include "hopcube/io/text.hpp"
#include "hopcube/io/write.hpp"
#include "hopcube/model/structure.hpp"

namespace hopcube::report {
namespace {

std::vector<std::string_view> structure_names(const Network& network) {
  std::vector<std::string_view> names;
  for (const Structure structure : structures_of(network)) names.push_back(to_name(structure));
  return names;
}

template <class Texts>
std::string json_strings(const Texts& texts) {
  std::string list;
  for (const auto& text : texts) list += (list.empty() ? "" : ", ") + json_string(text);
  return "[" + list + "]";
}

}  // namespace

std::string structure_words(const Network& network) {
  const auto names = structure_names(network);
  return names.empty() ? "unstructured" : join_names(names, ", ");
}

void write_heading(Output& output, const Network& network, const Rule& rule) {
  output.print("Network     {}, {}, {}\n",
               counted(network.neurons(), fmt::format("{} neuron", to_name(network.alphabet()))),
               structure_words(network), network.has_threshold() ? "with thresholds" : "T = 0");
  output.print("Rule        {}\n", describe(rule));
}

void open_json(Output& output, const Network& network, const Rule& rule) {
  output.print(R"({{
  "neurons": {},
  "names": {},
  "structure": {},
  "thresholds": {},
  "rule": {{"states": "{}", "mode": "{}", "order": {}, "ties": "{}", "anti": {}}},
)",
               network.neurons(), json_strings(network.names()),
               json_strings(structure_names(network)), network.has_threshold(),
               to_name(network.alphabet()), to_name(rule.mode),
               rule.mode == Mode::serial ? json_string(format_order(rule.blocks(network.neurons())))
                                         : "null",
               to_name(rule.ties), rule.anti);
}

}  // namespace hopcube::report
