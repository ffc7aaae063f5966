// DOT, styled for its size: labelled boxes in ranks while they can be read, then coloured dots laid
// out by forces, and past what can be drawn the data alone.
#include <cmath>

#include "hopcube/graph/export.hpp"
#include "hopcube/graph/palette.hpp"
#include "hopcube/io/text.hpp"
#include "hopcube/io/write.hpp"

#include "graph/format.hpp"

namespace hopcube::graph {
namespace {

constexpr std::uint64_t most_labelled_nodes = 64;
/// Layers form chains, which stay legible for longer.
constexpr std::uint64_t most_labelled_groups = 200;
constexpr std::size_t most_labelled_edges = 320;

std::string dot_escaped(std::string_view text, bool drawn) {
  std::string out = "\"";
  for (const char c : printable(text)) {
    if (c == '"' || c == '\\') out += '\\';
    // Graphviz reads entities in what it draws.
    out += drawn && c == '&' ? "&amp;" : std::string_view(&c, 1);
  }
  return out + '"';
}

std::string dot_string(std::string_view text) { return dot_escaped(text, false); }
std::string dot_label(std::string_view text) { return dot_escaped(text, true); }

class Dot : public Format {
 public:
  Dot(const Network& network, const GraphView& view, std::string caption)
      : Format(network, view),
        caption_(std::move(caption)),
        drawable_(view.node_count() <= max_drawn_nodes),
        labelled_(view.node_count() <=
                      (view.is_summary() ? most_labelled_groups : most_labelled_nodes) &&
                  count_edges(view) <= most_labelled_edges) {}

  std::string opening() const override {
    return fmt::format(
        "digraph transitions {{\n"
        "graph [fontname=\"Helvetica\" fontsize=12 outputorder=edgesfirst pad=0.2 label={} {}]\n"
        "node [fontname=\"Helvetica\" fontsize=10 style=\"filled,rounded\" {}]\n"
        "edge [fontname=\"Helvetica\" fontsize=9 color=\"#8a9099\" fontcolor=\"#555b63\" {}]\n",
        dot_label(caption_), layout(),
        labelled_ ? "shape=box height=0.26 margin=\"0.08,0.03\"" : "shape=point width=0.06",
        labelled_ ? "arrowsize=0.6" : "arrowsize=0.3 penwidth=0.6");
  }

  void append(std::string& out, const GraphNode& node,
              std::span<const GraphEdge> edges) const override {
    append_number(out, node.id);
    out += " [depth=";
    append_number(out, node.depth);
    if (node.attractor != 0) append_number(out += " attractor=", node.attractor);
    if (view().is_summary()) append_number(out += " states=", node.states);
    if (node.states == 1) {
      append_state(out += " state=\"", node.id);
      append_energy(out += "\" energy=\"", node.id);
      out += '"';
    }
    if (drawable_) append_style(out, node);
    out += "]\n";
    for (const GraphEdge& edge : edges) append_edge(out, node, edge);
  }

  std::string closing() const override { return "}\n"; }

 private:
  std::string layout() const {
    if (labelled_) return "rankdir=LR nodesep=0.12 ranksep=0.35";
    // The many edges of an async graph pull it into a tight ball.
    const double spring =
        view().is_async() ? std::sqrt(static_cast<double>(view().node_count())) / 7 : 0.45;
    return fmt::format("layout=sfdp overlap=true K={:.2f} repulsiveforce=1.3 pack=12", spring);
  }

  void append_style(std::string& out, const GraphNode& node) const {
    std::string label = node.states == 1 ? "" : counted(node.states, "state");
    if (node.states == 1) append_state(label, node.id);
    std::string tip = fmt::format("{}, depth {}", label, node.depth);
    if (node.attractor != 0) tip += fmt::format(", attractor {}", node.attractor);
    if (node.states == 1) append_energy(tip += ", energy ", node.id);

    const bool recurrent = node.depth == 0;
    const double tint = recurrent ? 0 : labelled_ ? 0.88 : node.states > 1 ? 0.75 : 0.3;
    out += fmt::format(R"( tooltip="{}" color="{}" fillcolor="{}")", tip,
                       attractor_colour(node.attractor), attractor_colour(node.attractor, tint));
    if (labelled_) {
      out += fmt::format(R"( label="{}"{}{})", label, recurrent ? " fontcolor=white" : "",
                         node.states > 1 ? " shape=ellipse" : "");
    } else if (recurrent || node.states > 1) {
      const double area = std::log2(static_cast<double>(node.states));
      out += fmt::format(" width={:.2f}", (recurrent ? 0.15 : 0.06) + 0.02 * area);
    }
  }

  void append_edge(std::string& out, const GraphNode& node, const GraphEdge& edge) const {
    append_number(out, node.id);
    append_number(out += " -> ", edge.target);
    const std::size_t bracket = out.size();
    if (view().is_summary()) append_number(out += " transitions=", edge.transitions);
    if (edge.neuron) out.append(" neuron=").append(names_[*edge.neuron]);
    if (edge.neuron && labelled_) out.append(" label=").append(labels_[*edge.neuron]);
    if (drawable_) {
      const double tint = node.depth == 0 ? 0 : view().is_async() && !labelled_ ? 0.6 : 0.3;
      out += fmt::format(R"( color="{}"{})", attractor_colour(node.attractor, tint),
                         node.depth == 0 ? " penwidth=1.6" : "");
    }
    if (out.size() > bracket) out.insert(bracket + 1, 1, '[') += ']';
    out += '\n';
  }

  std::string caption_;
  bool drawable_;
  bool labelled_;
  std::vector<std::string> names_ = names(dot_string);
  std::vector<std::string> labels_ = names(dot_label);
};

}  // namespace

std::unique_ptr<Format> make_dot(const Network& network, const GraphView& view,
                                 std::string caption) {
  return std::make_unique<Dot>(network, view, std::move(caption));
}

}  // namespace hopcube::graph
