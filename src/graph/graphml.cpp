#include "hopcube/io/write.hpp"

#include "graph/format.hpp"

namespace hopcube::graph {
namespace {

class GraphMl : public Format {
 public:
  using Format::Format;

  std::string opening() const override {
    std::string text =
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n";
    const auto declare = [&](std::string_view name, std::string_view owner, std::string_view type) {
      text += fmt::format(R"(<key id="{0}" for="{1}" attr.name="{0}" attr.type="{2}"/>)"
                          "\n",
                          name, owner, type);
    };
    declare("state", "node", "string");
    declare("attractor", "node", "long");
    declare("depth", "node", "long");
    declare("energy", "node", has_decimal_energies() ? "double" : "string");
    if (view().is_async()) declare("neuron", "edge", "string");
    if (view().is_summary()) {
      declare("states", "node", "long");
      declare("transitions", "edge", "long");
    }
    return text + "<graph id=\"transitions\" edgedefault=\"directed\">\n";
  }

  void append(std::string& out, const GraphNode& node,
              std::span<const GraphEdge> edges) const override {
    const auto data = [&](std::string_view key, auto append_value) {
      out.append("<data key=\"").append(key).append("\">");
      append_value();
      out += "</data>";
    };
    out += "<node id=\"";
    append_number(out, node.id);
    out += "\">";
    if (node.states == 1) data("state", [&] { append_state(out, node.id); });
    if (node.attractor != 0) data("attractor", [&] { append_number(out, node.attractor); });
    data("depth", [&] { append_number(out, node.depth); });
    if (node.states == 1) data("energy", [&] { append_energy(out, node.id); });
    if (view().is_summary()) data("states", [&] { append_number(out, node.states); });
    out += "</node>\n";
    for (const GraphEdge& edge : edges) {
      out += "<edge source=\"";
      append_number(out, node.id);
      out += "\" target=\"";
      append_number(out, edge.target);
      out += "\">";
      if (edge.neuron) data("neuron", [&] { out += names_[*edge.neuron]; });
      if (view().is_summary()) data("transitions", [&] { append_number(out, edge.transitions); });
      out += "</edge>\n";
    }
  }

  std::string closing() const override { return "</graph>\n</graphml>\n"; }

 private:
  std::vector<std::string> names_ = names(xml_text);
};

}  // namespace

std::unique_ptr<Format> make_graphml(const Network& network, const GraphView& view) {
  return std::make_unique<GraphMl>(network, view);
}

}  // namespace hopcube::graph
