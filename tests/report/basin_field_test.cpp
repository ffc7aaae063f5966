#include "hopcube/report/basin_field.hpp"

#include "hopcube/graph/transitions.hpp"

#include "support/catch.hpp"
#include "support/networks.hpp"

using namespace hopcube;
using namespace hopcube::testing;

TEST_CASE("every line of a basin field is a transition, and small basins are whole") {
  for (std::uint64_t seed = 0; seed < testing::seeds(24); ++seed) {
    INFO("seed " << seed);
    Random random(seed);
    const bool sampled = seed < 3;
    const Network network = sampled
                                ? random_network(random, 8, Alphabet::complex, Weights::small, true)
                                : random_network(random, 9);
    const Rule rule = random_rule(random, static_cast<Mode>(seed % 3), network.neurons());
    const BasinField field =
        rule.mode == Mode::async
            ? trace_basin_field(network, rule, take_async_census(network, rule))
            : trace_basin_field(network, rule, take_census(network, rule));
    const Transitions transitions(network, rule);
    REQUIRE_FALSE(field.basins.empty());
    for (const auto& [length, basin, nodes] : field.basins) {
      std::size_t wrong = 0;
      for (std::size_t k = length; k < nodes.size(); ++k) {
        if (!transitions.from(nodes[k].state).leads_to(nodes[nodes[k].parent].state)) ++wrong;
      }
      CHECK(wrong == 0);
      CHECK((sampled || field.async ? nodes.size() <= basin : nodes.size() == basin));
    }
  }
}
