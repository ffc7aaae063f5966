// Summaries are quotient graphs: a key puts each node in a group, and the edges between two groups
// merge into one that counts them. An edge inside a group is dropped, unless it is a fixed point's.
#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <unordered_map>

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>

#include "hopcube/graph/view.hpp"
#include "hopcube/runtime/parallel.hpp"

namespace hopcube {
namespace {

struct Link {
  std::uint64_t transitions = 0;
  std::optional<std::uint8_t> neuron;
};

using SummaryGraph = boost::compressed_sparse_row_graph<boost::directedS, GraphNode, Link>;
using SlotPair = std::pair<std::size_t, std::size_t>;

/// Calls `visit(from, to, edge)` with the slots of each edge.
template <class Visit>
void for_each_edge(const GraphView& view, const Resources& resources, Visit visit) {
  Progress progress(resources, "condensing", view.node_count());
  std::vector<GraphEdge> edges;
  view.for_each_node([&, done = 0U](std::uint64_t slot, const GraphNode&) mutable {
    view.edges(slot, edges);
    for (const GraphEdge& edge : edges) visit(slot, view.slot_of(edge.target), edge);
    if (++done % 65536 == 0) progress.advance(65536);
  });
}

class SummaryView : public GraphView {
 public:
  /// `key_of(slot, node)` is below `keys`.
  template <class KeyOf>
  SummaryView(const GraphView& view, std::size_t keys, KeyOf key_of, const Resources& resources)
      : async_(view.is_async()) {
    constexpr std::size_t none = ~std::size_t{0};
    std::vector<std::size_t> group_of(keys, none);
    std::vector<GraphNode> groups;
    view.for_each_node([&](std::uint64_t slot, const GraphNode& node) {
      std::size_t& group = group_of[key_of(slot, node)];
      if (group != none) return join(groups[group], node);
      group = groups.size();
      groups.push_back(node);
    });

    const auto group_at = [&](std::uint64_t slot) {
      return group_of[key_of(slot, *view.node(slot))];
    };
    std::unordered_map<SlotPair, Link, boost::hash<SlotPair>> links;
    for_each_edge(
        view, resources, [&](std::uint64_t from, std::uint64_t to, const GraphEdge& edge) {
          const SlotPair ends{group_at(from), group_at(to)};
          if (ends.first == ends.second && groups[ends.first].states > 1) return;
          Link& link = links[ends];
          link.neuron =
              link.transitions == 0 || link.neuron == edge.neuron ? edge.neuron : std::nullopt;
          link.transitions += edge.transitions;
        });

    std::vector<SlotPair> ends;
    ends.reserve(links.size());
    for (const auto& link : links) ends.push_back(link.first);
    std::ranges::sort(ends);
    graph_ = SummaryGraph(boost::edges_are_sorted, ends.begin(), ends.end(), groups.size());
    for (std::size_t group = 0; group < groups.size(); ++group) graph_[group] = groups[group];
    for (const auto edge : boost::make_iterator_range(boost::edges(graph_))) {
      graph_[edge] = links[{source(edge, graph_), target(edge, graph_)}];
    }
  }

  bool is_async() const override { return async_; }
  bool is_summary() const override { return true; }
  std::uint64_t node_count() const override { return num_vertices(graph_); }
  std::uint64_t slot_count() const override { return num_vertices(graph_); }
  std::optional<GraphNode> node(std::uint64_t slot) const override { return graph_[slot]; }

  std::uint64_t slot_of(StateIndex id) const override {
    const auto [first, last] = vertices(graph_);
    return *std::partition_point(first, last, [&](auto group) { return graph_[group].id < id; });
  }

  void edges(std::uint64_t slot, std::vector<GraphEdge>& edges) const override {
    edges.clear();
    for (const auto edge : boost::make_iterator_range(out_edges(slot, graph_))) {
      const Link& link = graph_[edge];
      edges.push_back({graph_[target(edge, graph_)].id, link.neuron, link.transitions});
    }
  }

 private:
  static void join(GraphNode& group, const GraphNode& node) {
    group.states += node.states;
    group.depth = std::min(group.depth, node.depth);
    if (group.attractor != node.attractor) group.attractor = 0;
  }

  bool async_;
  SummaryGraph graph_;
};

std::unique_ptr<GraphView> fold_branches(const GraphView& view, std::uint64_t branch,
                                         const Resources& resources) {
  const std::size_t slots = view.slot_count();
  std::vector<std::uint64_t> next(slots);
  std::vector<std::uint64_t> waiting(slots);
  for_each_edge(view, resources, [&](std::uint64_t from, std::uint64_t to, const GraphEdge&) {
    next[from] = to;
    ++waiting[to];
  });
  // Peel the trees from their leaves. `size` is the size of the branch that ends in a node.
  std::vector<std::uint64_t> size(slots, 1);
  std::vector<std::uint64_t> folded;
  view.for_each_node([&](std::uint64_t slot, const GraphNode&) {
    for (; waiting[slot] == 0; slot = next[slot]) {
      waiting[slot] = ~std::uint64_t{0};
      if (size[slot] <= branch) folded.push_back(slot);
      size[next[slot]] += size[slot];
      --waiting[next[slot]];
    }
  });
  // A node that stays has its slot for a key, and what folds into it has that plus `slots`.
  std::vector<std::uint64_t>& key = size;
  std::iota(key.begin(), key.end(), 0);
  std::ranges::reverse(folded);
  for (const std::uint64_t slot : folded) key[slot] = key[next[slot]] % slots + slots;
  const auto key_of = [&](std::uint64_t slot, const GraphNode&) { return key[slot]; };
  return std::make_unique<SummaryView>(view, 2 * slots, key_of, resources);
}

std::unique_ptr<GraphView> fold_components(const GraphView& view, const Resources& resources) {
  const std::size_t slots = view.slot_count();
  std::vector<SlotPair> ends;
  std::vector<bool> entered(slots);
  for_each_edge(view, resources, [&](std::uint64_t from, std::uint64_t to, const GraphEdge&) {
    ends.emplace_back(from, to);
    entered[to] = true;
  });
  const SummaryGraph graph(boost::edges_are_sorted, ends.begin(), ends.end(), slots);
  std::vector<std::size_t> key(slots);
  std::size_t keys = boost::strong_components(
      graph, boost::make_iterator_property_map(key.begin(), get(boost::vertex_index, graph)));
  std::map<SlotPair, std::size_t> leaf_keys;
  view.for_each_node([&](std::uint64_t slot, const GraphNode& node) {
    if (entered[slot] || node.depth == 0) return;
    const auto [place, is_new] = leaf_keys.try_emplace({node.attractor, node.depth}, keys);
    key[slot] = place->second;
    if (is_new) ++keys;
  });
  const auto key_of = [&](std::uint64_t slot, const GraphNode&) { return key[slot]; };
  return std::make_unique<SummaryView>(view, keys, key_of, resources);
}

}  // namespace

std::unique_ptr<GraphView> condense(const GraphView& view, std::uint64_t branch,
                                    const Resources& resources) {
  // Per node there are its group and its edges, of which an async state has about half its parts.
  const auto slots = static_cast<double>(view.slot_count());
  const double edges = view.is_async() ? 1 + std::log2(slots + 1) / 2 : 1;
  resources.require_memory(88 * slots + (64 + 128 * edges) * static_cast<double>(view.node_count()),
                           "condensing the graph");
  return view.is_async() ? fold_components(view, resources)
                         : fold_branches(view, branch, resources);
}

std::unique_ptr<GraphView> fold_into_layers(const GraphView& view, const Resources& resources) {
  constexpr std::uint64_t basins = 16;
  constexpr std::uint64_t bands = 10;
  std::uint64_t deepest = 0;
  std::uint64_t first = ~std::uint64_t{0};
  view.for_each_node([&](std::uint64_t, const GraphNode& node) {
    deepest = std::max(deepest, node.depth);
    if (node.attractor != 0) first = std::min(first, node.attractor);
  });
  const std::uint64_t band = deepest == 0 ? 1 : (deepest + bands - 1) / bands;
  const auto key_of = [&](std::uint64_t, const GraphNode& node) {
    const std::uint64_t basin =
        node.attractor == 0 ? basins : std::min(node.attractor - first, basins);
    return basin * (bands + 1) + (node.depth + band - 1) / band;
  };
  return std::make_unique<SummaryView>(view, (basins + 1) * (bands + 1), key_of, resources);
}

}  // namespace hopcube
