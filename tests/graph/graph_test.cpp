#include <map>

#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/graph_concepts.hpp>
#include <boost/graph/strong_components.hpp>

#include "hopcube/async/census.hpp"
#include "hopcube/graph/export.hpp"
#include "hopcube/graph/state_graph.hpp"
#include "hopcube/reference/async.hpp"
#include "hopcube/reference/dynamics.hpp"
#include "hopcube/space/census.hpp"

#include "support/catch.hpp"
#include "support/networks.hpp"

using namespace hopcube;
using namespace hopcube::testing;

BOOST_CONCEPT_ASSERT((boost::VertexListGraphConcept<StateGraph>));
BOOST_CONCEPT_ASSERT((boost::IncidenceGraphConcept<StateGraph>));
BOOST_CONCEPT_ASSERT((boost::AdjacencyGraphConcept<StateGraph>));

namespace {

constexpr std::uint64_t unreached = ~std::uint64_t{0};

/// Runs `test(random, network, rule)` on seeded networks in all three modes.
template <class Test>
void on_random_graphs(std::uint64_t count, Test test) {
  for (std::uint64_t seed = 0; seed < count; ++seed) {
    INFO("seed " << seed);
    Random random(seed);
    const Network network = random_network(random, 7);
    test(random, network, random_rule(random, static_cast<Mode>(seed % 3), network.neurons()));
  }
}

reference::Successors reference_graph(const Network& network, const Rule& rule) {
  if (rule.mode == Mode::async) return reference::async_graph(network, rule);
  reference::Successors graph;
  for (StateIndex state = 0; state < StateIndex{1} << network.parts(); ++state) {
    const State next = reference::step(network, rule, to_state(state, network.parts())).next;
    graph.push_back({to_index(next)});
  }
  return graph;
}

std::vector<std::uint64_t> distances_from(const StateGraph& graph, StateIndex start) {
  std::vector<std::uint64_t> distance(num_vertices(graph), unreached);
  std::vector<boost::default_color_type> colours(distance.size());
  distance[start] = 0;
  const auto recorder = boost::record_distances(distance.data(), boost::on_tree_edge());
  boost::breadth_first_search(
      graph, start, boost::visitor(boost::make_bfs_visitor(recorder)).color_map(colours.data()));
  return distance;
}

/// In listing order.
std::vector<reference::TerminalComponent> listed_attractors(const reference::Successors& graph) {
  auto attractors = reference::terminal_components(graph);
  std::ranges::stable_sort(attractors, std::greater{}, &reference::TerminalComponent::weak_basin);
  return attractors;
}

}  // namespace

TEST_CASE("the state graph has the reference's edges") {
  on_random_graphs(45, [](Random&, const Network& network, const Rule& rule) {
    const StateGraph graph(network, rule);
    reference::Successors found;
    for (const StateIndex state : boost::make_iterator_range(vertices(graph))) {
      const auto [first, last] = adjacent_vertices(state, graph);
      found.emplace_back(first, last);
      REQUIRE(found.back().size() == out_degree(state, graph));
    }
    CHECK(found == reference_graph(network, rule));
  });
}

TEST_CASE("Boost's strong components find the attractors of either census") {
  on_random_graphs(60, [](Random&, const Network& network, const Rule& rule) {
    const StateGraph graph(network, rule);
    std::vector<std::size_t> component(num_vertices(graph));
    std::vector<bool> terminal(boost::strong_components(graph, component.data()), true);
    for (StateIndex state = 0; state < component.size(); ++state) {
      for (const Transition& edge : boost::make_iterator_range(out_edges(state, graph))) {
        if (component[target(edge, graph)] != component[state]) terminal[component[state]] = false;
      }
    }
    const std::uint64_t count = rule.mode == Mode::async
                                    ? take_async_census(network, rule).attractor_count
                                    : take_census(network, rule).attractor_count;
    CHECK(count == static_cast<std::uint64_t>(std::ranges::count(terminal, true)));
  });
}

TEST_CASE("a view holds the states that breadth-first searches say it should") {
  on_random_graphs(90, [](Random& random, const Network& network, const Rule& rule) {
    const StateGraph graph(network, rule);
    const auto attractors = listed_attractors(reference_graph(network, rule));
    const StateIndex start = random() % graph.state_count();
    Selection selection;
    if (random() % 2 == 0) selection.basin = 1 + random() % attractors.size();
    if (random() % 2 == 0) selection.depth = random() % 3;
    if (random() % 3 == 0) selection.from = to_state(start, network.parts());
    const auto from_start = distances_from(graph, start);

    std::vector<std::array<std::uint64_t, 3>> expected;
    for (StateIndex state = 0; state < graph.state_count(); ++state) {
      const auto distance = distances_from(graph, state);
      std::vector<std::uint64_t> ends;
      std::uint64_t depth = unreached;
      for (std::uint64_t k = 0; k < attractors.size(); ++k) {
        if (distance[attractors[k].states[0]] != unreached) ends.push_back(k + 1);
        for (const StateIndex end : attractors[k].states) depth = std::min(depth, distance[end]);
      }
      if (selection.basin && std::ranges::count(ends, *selection.basin) == 0) continue;
      if (depth > selection.depth.value_or(depth)) continue;
      if (selection.from && from_start[state] == unreached) continue;
      expected.push_back({state, ends.size() == 1 ? ends[0] : 0, depth});
    }
    const auto view = select_states(network, rule, selection);
    std::vector<std::array<std::uint64_t, 3>> found;
    view->for_each_node([&](std::uint64_t, const GraphNode& node) {
      found.push_back({node.id, node.attractor, node.depth});
    });
    CHECK(found == expected);
    CHECK(view->node_count() == expected.size());
  });
}

TEST_CASE("a summary accounts for every state, and folds leaves into one node") {
  on_random_graphs(45, [](Random&, const Network& network, const Rule& rule) {
    const auto view = select_states(network, rule);
    for (const auto& summary : {condense(*view), condense(*view, 4), fold_into_layers(*view)}) {
      std::uint64_t states = 0;
      summary->for_each_node([&](std::uint64_t, const GraphNode& node) { states += node.states; });
      CHECK(states == view->node_count());
    }
    if (rule.mode == Mode::async) return;
    const reference::Successors graph = reference_graph(network, rule);
    std::vector<bool> entered(graph.size());
    for (const auto& next : graph) entered[next[0]] = true;
    std::map<StateIndex, std::uint64_t> leaves;
    for (StateIndex state = 0; state < graph.size(); ++state) {
      if (!entered[state]) ++leaves[graph[state][0]];
    }
    const auto summary = condense(*view);
    CHECK(summary->node_count() == std::ranges::count(entered, true) + leaves.size());
    summary->for_each_node([&](std::uint64_t, const GraphNode& node) {
      CHECK(node.states == (entered[node.id] ? 1 : leaves[graph[node.id][0]]));
    });
  });
}

TEST_CASE("an export is the same on any number of threads") {
  Random random(1);
  const Network network = random_network(random, 7, Alphabet::complex, Weights::small, true);
  std::vector<std::string> texts;
  for (const std::size_t threads : {1, 3}) {
    Output output;
    write_graph(output, network, {}, {.format = GraphFormat::csv}, {.threads = threads});
    texts.push_back(output.take());
  }
  CHECK(std::ranges::count(texts[0], '\n') == 1 + 16384);
  CHECK((texts[0] == texts[1]));
}
