// Views: a part of the transition graph, or a summary of one, with what is known of each state.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "hopcube/graph/transitions.hpp"
#include "hopcube/runtime/resources.hpp"

namespace hopcube {

/// Which states to keep. Conditions that are given together must all hold.
struct Selection {
  /// The basin (in async mode, the weak basin) of an attractor, counted from 1 in listing order.
  std::optional<std::uint64_t> basin{};
  /// The states at most this many steps from an attractor; 0 for the attractors alone.
  std::optional<std::uint64_t> depth{};
  /// What this state can reach.
  std::optional<State> from{};

  bool keeps_all() const { return !basin && !depth && !from; }
};

/// A state, or in a summary a group of them.
struct GraphNode {
  /// The index of the state, or of the smallest in the group.
  StateIndex id = 0;
  /// Where it ends, counted from 1 in listing order; 0 if it can end in several attractors, or the
  /// space is too large for them to be numbered.
  std::uint64_t attractor = 0;
  /// The fewest steps to an attractor.
  std::uint64_t depth = 0;
  std::uint64_t states = 1;
};

struct GraphEdge {
  StateIndex target = 0;
  /// In async mode, the neuron that updates, unless the edge stands for several.
  std::optional<std::size_t> neuron{};
  /// How many transitions the edge stands for.
  std::uint64_t transitions = 1;
};

/// Nodes lie in numbered slots, in the order of their ids, and slots may be empty. Any number of
/// threads may read a view.
class GraphView {
 public:
  virtual ~GraphView() = default;

  virtual bool is_async() const = 0;
  /// Whether nodes can be groups.
  virtual bool is_summary() const { return false; }
  virtual std::uint64_t node_count() const = 0;
  virtual std::uint64_t slot_count() const = 0;
  virtual std::optional<GraphNode> node(std::uint64_t slot) const = 0;
  /// Requires the id of a node of the view.
  virtual std::uint64_t slot_of(StateIndex id) const = 0;
  /// Replaces `edges` by those from a slot's node to nodes of the view.
  virtual void edges(std::uint64_t slot, std::vector<GraphEdge>& edges) const = 0;

  /// Calls `visit(slot, node)` for each node, in order.
  template <class Visit>
  void for_each_node(Visit visit) const {
    for (std::uint64_t slot = 0; slot < slot_count(); ++slot) {
      if (const std::optional<GraphNode> found = node(slot)) visit(slot, *found);
    }
  }
};

inline std::uint64_t count_edges(const GraphView& view) {
  std::uint64_t count = 0;
  std::vector<GraphEdge> edges;
  view.for_each_node([&](std::uint64_t slot, const GraphNode&) {
    view.edges(slot, edges);
    count += edges.size();
  });
  return count;
}

/// Takes 8 bytes for each state of the whole space, except for the attractors alone or one
/// trajectory in parallel or serial mode. Refuses a basin that does not exist.
std::unique_ptr<GraphView> select_states(const Network& network, const Rule& rule,
                                         const Selection& selection = {},
                                         const Resources& resources = {});

/// The condensed picture. In parallel and serial mode, the branches of at most `branch` states that
/// flow into one node fold into one; with 1, these are its leaves. In async mode, each strongly
/// connected component is one node, and states with no predecessor fold by attractor and depth.
std::unique_ptr<GraphView> condense(const GraphView& view, std::uint64_t branch = 1,
                                    const Resources& resources = {});

/// The coarsest picture: a node for each band of depths in each of the first basins, and one set of
/// bands for all other states together. It has under 200 nodes.
std::unique_ptr<GraphView> fold_into_layers(const GraphView& view, const Resources& resources = {});

}  // namespace hopcube
