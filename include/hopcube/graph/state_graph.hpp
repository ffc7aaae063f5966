// The transition graph as a Boost.Graph model: VertexListGraph, IncidenceGraph and AdjacencyGraph,
// with a vertex index. Nothing is stored; each edge comes from the kernel when it is asked for.
//
//   const hopcube::StateGraph graph(network, rule);
//   std::vector<std::size_t> component(num_vertices(graph));
//   boost::strong_components(graph, component.data());
#pragma once

#include <bit>
#include <cstddef>
#include <utility>

#include <boost/graph/graph_traits.hpp>
#include <boost/graph/properties.hpp>
#include <boost/iterator/counting_iterator.hpp>
#include <boost/iterator/iterator_facade.hpp>
#include <boost/iterator/transform_iterator.hpp>
#include <boost/property_map/property_map.hpp>

#include "hopcube/graph/transitions.hpp"

namespace hopcube {

/// A vertex is a state's index. `Transitions` says which edges there are.
class StateGraph : public Transitions {
 public:
  using Transitions::Transitions;

  class OutEdgeIterator : public boost::iterator_facade<OutEdgeIterator, Transition,
                                                        std::input_iterator_tag, Transition> {
   public:
    OutEdgeIterator() = default;
    explicit OutEdgeIterator(const Outgoing& rest) : rest_(rest) {}

   private:
    friend boost::iterator_core_access;
    Transition dereference() const { return rest_.front(); }
    void increment() { rest_.pop_front(); }
    bool equal(const OutEdgeIterator& other) const { return rest_.size() == other.rest_.size(); }

    Outgoing rest_;
  };

  struct TargetOf {
    StateIndex operator()(const Transition& edge) const { return edge.target; }
  };

  struct Traversal : boost::vertex_list_graph_tag,
                     boost::incidence_graph_tag,
                     boost::adjacency_graph_tag {};

  using vertex_descriptor = StateIndex;
  using edge_descriptor = Transition;
  using directed_category = boost::directed_tag;
  using edge_parallel_category = boost::disallow_parallel_edge_tag;
  using traversal_category = Traversal;
  using vertex_iterator = boost::counting_iterator<StateIndex>;
  using out_edge_iterator = OutEdgeIterator;
  using adjacency_iterator = boost::transform_iterator<TargetOf, OutEdgeIterator>;
  using vertices_size_type = std::size_t;
  using degree_size_type = std::size_t;

  static StateIndex null_vertex() { return ~StateIndex{0}; }

  friend std::size_t num_vertices(const StateGraph& graph) { return graph.state_count(); }
  friend std::pair<vertex_iterator, vertex_iterator> vertices(const StateGraph& graph) {
    return {vertex_iterator(0), vertex_iterator(graph.state_count())};
  }
  friend std::size_t out_degree(StateIndex state, const StateGraph& graph) {
    return graph.from(state).size();
  }
  friend std::pair<out_edge_iterator, out_edge_iterator> out_edges(StateIndex state,
                                                                   const StateGraph& graph) {
    return {OutEdgeIterator(graph.from(state)), OutEdgeIterator()};
  }
  friend std::pair<adjacency_iterator, adjacency_iterator> adjacent_vertices(
      StateIndex state, const StateGraph& graph) {
    const auto [first, last] = out_edges(state, graph);
    return {adjacency_iterator(first), adjacency_iterator(last)};
  }
  friend StateIndex source(const Transition& edge, const StateGraph&) { return edge.source; }
  friend StateIndex target(const Transition& edge, const StateGraph&) { return edge.target; }

  using IndexMap = boost::typed_identity_property_map<StateIndex>;
  friend IndexMap get(boost::vertex_index_t, const StateGraph&) { return {}; }
  friend StateIndex get(boost::vertex_index_t, const StateGraph&, StateIndex state) {
    return state;
  }
};

}  // namespace hopcube

template <>
struct boost::property_map<hopcube::StateGraph, boost::vertex_index_t> {
  using type = hopcube::StateGraph::IndexMap;
  using const_type = type;
};
