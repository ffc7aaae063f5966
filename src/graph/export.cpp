#include "hopcube/graph/export.hpp"

#include <algorithm>
#include <cmath>

#include <boost/algorithm/string/case_conv.hpp>

#include "hopcube/io/stream.hpp"
#include "hopcube/io/text.hpp"
#include "hopcube/model/names.hpp"
#include "hopcube/model/refusal.hpp"

#include "graph/format.hpp"
#include "graph/graphviz.hpp"

namespace hopcube {
namespace {

void append_slots(std::string& text, const GraphView& view, const graph::Format& format,
                  std::uint64_t first, std::uint64_t last) {
  std::vector<GraphEdge> edges;
  for (std::uint64_t slot = first; slot < last; ++slot) {
    const std::optional<GraphNode> node = view.node(slot);
    if (!node) continue;
    view.edges(slot, edges);
    format.append(text, *node, edges);
  }
}

void stream(Output& output, const GraphView& view, const graph::Format& format,
            const Resources& resources) {
  output.write(format.opening());
  write_in_order(output, resources, view.slot_count(), view.is_async() ? 512 : 4096,
                 [&](std::string& text, std::uint64_t first, std::uint64_t last) {
                   append_slots(text, view, format, first, last);
                 });
  output.write(format.closing());
}

/// From nodes spread evenly over the view.
double estimate_size(const GraphView& view, const graph::Format& format) {
  const std::uint64_t samples = std::min<std::uint64_t>(view.slot_count(), 257);
  std::string text;
  double sampled = 0;
  for (std::uint64_t k = 0, slot = 0; k < samples; ++k) {
    slot = std::max(slot, view.slot_count() / samples * k);
    while (slot < view.slot_count() && !view.node(slot)) ++slot;
    if (slot == view.slot_count()) break;
    append_slots(text, view, format, slot, slot + 1);
    ++slot;
    ++sampled;
  }
  return static_cast<double>(text.size()) / std::max(sampled, 1.0) *
         static_cast<double>(view.node_count());
}

void check_size(double bytes, std::string_view qualifier, const GraphOptions& options) {
  if (bytes <= static_cast<double>(options.max_size)) return;
  throw Refusal(
      "the export would take {} {}, past the limit of {}; raise --max-size, or choose a view with "
      "--basin, --attractors, --depth or --from",
      qualifier, format_bytes(bytes), format_bytes(static_cast<double>(options.max_size)));
}

bool can_be_drawn(const GraphView& view) {
  return view.node_count() <= max_drawn_nodes && count_edges(view) <= max_drawn_edges;
}

struct Summary {
  std::unique_ptr<GraphView> view;
  /// What it does, in words.
  std::string folding;
  /// Whether it is coarser than `GraphOptions::condensed` asks for.
  bool coarse = true;
};

/// The finest summary of `states` that can be drawn.
Summary summary_to_draw(const GraphView& states, const Resources& resources) {
  // Past these sizes, condensing takes seconds and leaves too much.
  const std::uint64_t most_slots = states.is_async() ? 1 << 14 : 1 << 20;
  if (states.slot_count() <= most_slots || states.node_count() <= most_slots / 16) {
    auto view = condense(states, 1, resources);
    const char* const folding =
        states.is_async() ? "each strongly connected component is one node, and leaves fold"
                          : "the leaves of a node fold into one";
    if (can_be_drawn(*view)) return {std::move(view), folding, false};
    for (std::uint64_t branch = 4; !states.is_async() && branch <= 4096; branch *= 4) {
      view = condense(states, branch, resources);
      if (!can_be_drawn(*view)) continue;
      return {std::move(view), fmt::format("branches of up to {} states fold into one", branch)};
    }
  }
  return {fold_into_layers(states, resources), "states fold by basin and depth"};
}

void draw(Output& output, const Network& network, std::unique_ptr<GraphView> view,
          const GraphOptions& options, const Resources& resources) {
  std::string caption;
  if (options.condensed || !can_be_drawn(*view)) {
    Summary summary = summary_to_draw(*view, resources);
    caption = fmt::format("condensed view of {}: {}", counted(view->node_count(), "state"),
                          summary.folding);
    view = std::move(summary.view);
    if (options.on_note && (summary.coarse || !options.condensed)) {
      options.on_note(fmt::format("a drawing holds at most {} nodes and {} edges; this is the {}",
                                  with_commas(max_drawn_nodes), with_commas(max_drawn_edges),
                                  caption));
    }
  }
  Output dot;
  stream(dot, *view, *graph::make_dot(network, *view, caption), resources);
  output.write(graph::draw_with_graphviz(dot.take(), to_name(options.format), resources));
}

}  // namespace

GraphFormat graph_format_for(const std::filesystem::path& path) {
  const std::string extension = boost::algorithm::to_lower_copy(path.extension().string());
  if (extension.empty() || extension == ".gv") return GraphFormat::dot;
  return from_name<GraphFormat>(extension.substr(1), "without --format, the extension of --out");
}

void write_graph(Output& output, const Network& network, const Rule& rule,
                 const GraphOptions& options, const Resources& resources) {
  const bool drawing = is_drawing(options.format);
  if (!drawing && !options.condensed && options.selection.keeps_all()) {
    // The text of the states alone, which is known before any work is done.
    const auto parts = static_cast<int>(std::min(network.parts(), max_indexed_parts));
    check_size(std::ldexp(2.0 * parts, parts), "more than", options);
  }
  std::unique_ptr<GraphView> view = select_states(network, rule, options.selection, resources);
  if (drawing) return draw(output, network, std::move(view), options, resources);
  if (options.condensed) view = condense(*view, 1, resources);
  const auto format = options.format == GraphFormat::dot   ? graph::make_dot(network, *view, "")
                      : options.format == GraphFormat::csv ? graph::make_csv(network, *view)
                                                           : graph::make_graphml(network, *view);
  check_size(estimate_size(*view, *format), "about", options);
  stream(output, *view, *format, resources);
}

}  // namespace hopcube
