// The usual way to asynchronous attractors: Boost.Graph's adjacency_list and strong_components.
//
// Reads N, then the 2N rows of the network over its parts, each ending in its threshold. Prints the
// number of attractors and the seconds that the graph took; working out the fields is not timed.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <iostream>
#include <vector>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>

namespace {

/// By state: the parts that an update would flip.
std::vector<std::uint32_t> read_flips(std::size_t parts) {
  std::vector<std::uint32_t> flips(std::size_t{1} << parts);
  std::vector<double> field(flips.size());
  for (std::size_t part = 0; part < parts; ++part) {
    std::vector<double> row(parts + 1);
    field[0] = 0;
    for (double& entry : row) {
      std::cin >> entry;
      field[0] -= entry;
    }
    for (std::size_t from = 0, known = 1; from < parts; ++from, known *= 2) {
      for (std::size_t k = 0; k < known; ++k) field[known + k] = field[k] + 2 * row[from];
    }
    for (std::size_t state = 0; state < flips.size(); ++state) {
      if ((field[state] >= 0) != ((state >> part & 1) != 0)) flips[state] |= 1U << part;
    }
  }
  return flips;
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape)
  std::size_t neurons = 0;
  std::cin >> neurons;
  const std::vector<std::uint32_t> flips = read_flips(2 * neurons);

  const auto start = std::chrono::steady_clock::now();
  boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS> graph(flips.size());
  for (std::size_t state = 0; state < flips.size(); ++state) {
    for (std::size_t neuron = 0; neuron < neurons; ++neuron) {
      const std::size_t move = flips[state] & 3U << 2 * neuron;
      if (move != 0) add_edge(state, state ^ move, graph);
    }
  }
  std::vector<std::size_t> component(flips.size());
  const auto map =
      boost::make_iterator_property_map(component.begin(), get(boost::vertex_index, graph));
  std::vector<bool> terminal(boost::strong_components(graph, map), true);
  for (const auto edge : boost::make_iterator_range(edges(graph))) {
    const std::size_t from = component[source(edge, graph)];
    if (from != component[target(edge, graph)]) terminal[from] = false;
  }
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  std::cout << std::count(terminal.begin(), terminal.end(), true) << ' ' << time.count() << '\n';
}
