// Writes the transition graph. docs/graphs.md describes the formats.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "hopcube/graph/view.hpp"
#include "hopcube/io/output.hpp"

namespace hopcube {

enum class GraphFormat { dot, csv, graphml, svg, pdf, png };

constexpr std::array<std::string_view, 6> names_of(GraphFormat) {
  return {"dot", "csv", "graphml", "svg", "pdf", "png"};
}

/// Whether Graphviz draws it.
constexpr bool is_drawing(GraphFormat format) { return format >= GraphFormat::svg; }

/// The format that a file's extension names, in either case; DOT if it has none. Refuses any other.
GraphFormat graph_format_for(const std::filesystem::path& path);

/// Past either of these, a drawing is condensed until it fits.
constexpr std::uint64_t max_drawn_nodes = 1500;
constexpr std::uint64_t max_drawn_edges = 4500;

struct GraphOptions {
  GraphFormat format = GraphFormat::dot;
  Selection selection{};
  /// Write the condensed picture of the selection.
  bool condensed = false;
  /// An export that is estimated to take more bytes is refused.
  std::uint64_t max_size = std::uint64_t{4} << 30;
  /// Hears when a drawing shows less than was asked for.
  std::function<void(const std::string&)> on_note{};
};

/// Streams the graph, in memory that does not grow with the text. A drawing is made by the program
/// `dot` of Graphviz, and is refused if that is not on the PATH.
void write_graph(Output& output, const Network& network, const Rule& rule,
                 const GraphOptions& options = {}, const Resources& resources = {});

}  // namespace hopcube
