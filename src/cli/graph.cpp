#include "hopcube/graph/export.hpp"

#include "cli/commands.hpp"
#include "cli/network_options.hpp"
#include "cli/options.hpp"

namespace hopcube::cli {
namespace {

class Graph : public Command {
 public:
  explicit Graph(FrontEnd& front_end)
      : Command(front_end, "graph", "Export or draw the transition graph, whole or in part",
                "hopcube graph examples/braided_hermitian_4.csv --basin 1 -o basin.svg") {
    add_network_options(*this, source_);
    add_rule_options(*this, rule_);
    choice("--format", "Graphviz draws the last three; the extension of --out also chooses",
           options_.format);
    text("-o,--out", "FILE", "Write here (default: standard output)", out_);
    number("--basin", "K", "Only the basin of attractor K, as analyze numbers them",
           options_.selection.basin, 1);
    flag("--attractors", "Only the attractors", attractors_);
    number("--depth", "D", "Only states within D steps of an attractor", options_.selection.depth);
    text("--from", "STATE", "Only what this state can reach", from_);
    flag("--condense", "Fold the leaves of each node into one", options_.condensed);
    option("--max-size", "SIZE", "Refuse a larger export (default: 4G)",
           [this](const std::string& value) { options_.max_size = parse_bytes(value); });
    add_resource_options(*this, resources_);
    options_.on_note = warn;
  }

  Exit run() override {
    const Network network = read_network(source_);
    if (!given("--format")) options_.format = graph_format_for(out_);
    if (attractors_) options_.selection.depth = 0;
    if (!from_.empty()) {
      options_.selection.from = parse_state(from_, network.alphabet(), network.neurons());
    }
    write_result(out_,
                 [&](Output& out) { write_graph(out, network, rule_, options_, resources_); });
    hand_over(network, rule_, options_, resources_);
    return Exit::done;
  }

 private:
  NetworkSource source_;
  Rule rule_;
  GraphOptions options_;
  Resources resources_;
  std::string out_ = "-";
  std::string from_;
  bool attractors_ = false;
};

}  // namespace

std::unique_ptr<Command> make_graph(FrontEnd& front_end) {
  return std::make_unique<Graph>(front_end);
}

}  // namespace hopcube::cli
