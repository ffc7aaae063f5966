#include "report/heading.hpp"

#include <vector>

#include <fmt/format.h>

#include "hopcube/io/text.hpp"
#include "hopcube/io/write.hpp"
#include "hopcube/model/structure.hpp"

namespace hopcube::report {

std::string network_words(const Network& network) {
  return fmt::format("{}, {}, {}", counted_neurons(network.neurons(), network.alphabet()),
                     structure_words(network),
                     network.has_threshold() ? "with thresholds" : "T = 0");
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
               network.neurons(), json_list(network.names(), json_string),
               json_list(structure_names(network), json_string), network.has_threshold(),
               to_name(network.alphabet()), to_name(rule.mode),
               rule.mode == Mode::serial ? json_string(format_order(rule.blocks(network.neurons())))
                                         : "null",
               to_name(rule.ties), rule.anti);
}

}  // namespace hopcube::report
