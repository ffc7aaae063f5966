// An edge list: a row for each edge, with what is known of its source. A node without edges has one
// row with no target.
#include "hopcube/io/write.hpp"

#include "graph/format.hpp"

namespace hopcube::graph {
namespace {

class Csv : public Format {
 public:
  using Format::Format;

  std::string opening() const override {
    return fmt::format("source,target,state,attractor,depth,energy,{}{}\n",
                       view().is_summary() ? "states,transitions" : "next_state",
                       view().is_async() ? ",neuron" : "");
  }

  void append(std::string& out, const GraphNode& node,
              std::span<const GraphEdge> edges) const override {
    std::size_t cells_at = 0;
    std::size_t cells_size = 0;
    for (std::size_t row = 0; row == 0 || row < edges.size(); ++row) {
      const GraphEdge* const edge = edges.empty() ? nullptr : &edges[row];
      append_number(out, node.id);
      out += ',';
      if (edge != nullptr) append_number(out, edge->target);
      if (row == 0) {
        cells_at = out.size();
        append_node_cells(out, node);
        cells_size = out.size() - cells_at;
      } else {
        out.append(out, cells_at, cells_size);
      }
      append_edge_cells(out, edge);
    }
  }

  std::string closing() const override { return ""; }

 private:
  void append_node_cells(std::string& out, const GraphNode& node) const {
    out += ',';
    if (node.states == 1) append_state(out, node.id);
    out += ',';
    if (node.attractor != 0) append_number(out, node.attractor);
    out += ',';
    append_number(out, node.depth);
    out += ',';
    if (node.states == 1) append_energy(out, node.id);
    out += ',';
    if (!view().is_summary()) return;
    append_number(out, node.states);
    out += ',';
  }

  void append_edge_cells(std::string& out, const GraphEdge* edge) const {
    if (edge != nullptr) {
      view().is_summary() ? append_number(out, edge->transitions) : append_state(out, edge->target);
    }
    if (view().is_async()) out += ',';
    if (edge != nullptr && edge->neuron) out += names_[*edge->neuron];
    out += '\n';
  }

  std::vector<std::string> names_ = names(csv_cell);
};

}  // namespace

std::unique_ptr<Format> make_csv(const Network& network, const GraphView& view) {
  return std::make_unique<Csv>(network, view);
}

}  // namespace hopcube::graph
