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

std::string network_words(const Network& network) {
  return fmt::format(
      "{}, {}, {}",
      counted(network.neurons(), fmt::format("{} neuron", to_name(network.alphabet()))),
      structure_words(network), network.has_threshold() ? "with thresholds" : "T = 0");
}

void write_heading(Output& output, const Network& network, const Rule& rule) {
  output.print("Network     {}\nRule        {}\n", network_words(network), describe(rule));
}

void write_left_out(Output& output, std::uint64_t left) {
  if (left == 0) return;
  output.print("... and {}: --top K lists more, --json and --out DIR hold everything\n",
               counted(left, "more attractor"));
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

std::string percent(std::uint64_t part, std::uint64_t whole) {
  const double share = 100 * static_cast<double>(part) / static_cast<double>(whole);
  if (part != 0 && share < 0.05) return "<0.1%";
  if (part != whole && share >= 99.95) return ">99.9%";
  return fmt::format("{:.1f}%", share);
}

}  // namespace hopcube::report
