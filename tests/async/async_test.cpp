#include "hopcube/reference/async.hpp"

#include <cmath>
#include <numeric>
#include <set>

#include "hopcube/async/census.hpp"
#include "hopcube/ensemble/draw.hpp"
#include "hopcube/kernel/stepper.hpp"

#include "support/catch.hpp"
#include "support/networks.hpp"
#include "support/simd_targets.hpp"

using namespace hopcube;
using namespace hopcube::testing;

namespace {

const Rule async_rule{.mode = Mode::async};

Network drawn(Family family, std::int64_t neurons, std::uint64_t seed, bool thresholds = false,
              Alphabet alphabet = Alphabet::complex) {
  Ensemble ensemble{.family = family, .alphabet = alphabet, .thresholds = thresholds};
  if (thresholds) ensemble.threshold_bound = 1;
  return generate({.ensemble = ensemble, .neurons = {neurons, neurons}, .seed = seed});
}

/// The graph by way of the kernel, for spaces on which exact arithmetic would be slow.
reference::Successors stepped_graph(const Network& network, const Rule& rule) {
  const Stepper stepper(network, rule);
  std::vector<StateIndex> updated(std::size_t{1} << network.parts());
  stepper.update_range(0, updated);
  reference::Successors graph(updated.size());
  for (StateIndex state = 0; state < updated.size(); ++state) {
    for (const StateIndex neuron : stepper.blocks()) {
      const StateIndex flips = (updated[state] ^ state) & neuron;
      if (flips != 0) graph[state].push_back(state ^ flips);
    }
  }
  return graph;
}

void check_census(const AsyncCensus& census, std::vector<reference::TerminalComponent> expected) {
  std::ranges::stable_sort(expected, std::greater{}, &reference::TerminalComponent::weak_basin);
  REQUIRE(census.attractor_count == expected.size());
  REQUIRE(census.attractors.size() == expected.size());
  std::uint64_t committed = 0;
  bool same = true;
  for (std::size_t k = 0; k < expected.size(); ++k) {
    const AsyncAttractor& found = census.attractors[k];
    StateIndex varying = 0;
    for (const StateIndex state : expected[k].states) varying |= state ^ found.first_state;
    same = same && std::ranges::equal(census.states_of(found), expected[k].states) &&
           found.first_state == expected[k].states[0] && found.size == expected[k].states.size() &&
           found.varying == varying && found.weak_basin == expected[k].weak_basin &&
           found.strong_basin == expected[k].strong_basin;
    committed += expected[k].strong_basin;
  }
  CHECK(same);
  CHECK(census.committed_states == committed);
}

}  // namespace

TEST_CASE("async attractors and basins match the reference under every rule") {
  for (std::uint64_t seed = 0; seed < testing::seeds(120); ++seed) {
    INFO("seed " << seed);
    Random random(seed);
    const Network network = random_network(random, seed % 10 == 0 ? 10 : 7);
    const Rule rule = random_rule(random, Mode::async, network.neurons());
    const auto expected = reference::terminal_components(reference::async_graph(network, rule));
    on_each_simd_target([&] { check_census(take_async_census(network, rule), expected); });
  }
}

TEST_CASE("async closures cross pages, on any number of threads") {
  for (const Network& network :
       {drawn(Family::hermitian, 8, 1), drawn(Family::arbitrary, 8, 2, true),
        drawn(Family::symmetric, 15, 3, true, Alphabet::real),
        drawn(Family::arbitrary, 15, 4, true, Alphabet::binary)}) {
    const AsyncCensus census = take_async_census(network, async_rule, {}, {.threads = 1});
    check_census(census, reference::terminal_components(stepped_graph(network, async_rule)));
    CHECK((census == take_async_census(network, async_rule, {}, {.threads = 3})));
  }
}

TEST_CASE("absorption probabilities lie within their bound of a direct solution") {
  for (std::uint64_t seed = 0; seed < testing::seeds(80); ++seed) {
    INFO("seed " << seed);
    Random random(seed);
    const Network network = seed % 2 == 0 ? random_network(random, 6)
                                          : drawn(Family::arbitrary, 3 + (seed % 8 == 1), seed);
    const Rule rule = random_rule(random, Mode::async, network.neurons());
    const auto mass = reference::absorbed_mass(reference::async_graph(network, rule));
    // A loose tolerance stops early, so that the bound itself is put to the test.
    for (const double tolerance : {0.05, 1e-10}) {
      const AsyncCensus census =
          take_async_census(network, rule, {.probabilities = true, .tolerance = tolerance});
      REQUIRE(*census.probability_error <= tolerance * 1.001);
      double worst = 0;
      for (const AsyncAttractor& attractor : census.attractors) {
        double exact = 0;
        for (const StateIndex state : census.states_of(attractor)) exact += mass[state];
        worst = std::max(worst, std::abs(attractor.probability - exact));
      }
      CHECK(worst <= *census.probability_error + 1e-14);
    }
  }
}

TEST_CASE("probabilities converge where a giant component drains slowly") {
  const AsyncCensus census =
      take_async_census(drawn(Family::arbitrary, 7, 4), async_rule, {.probabilities = true});
  REQUIRE(census.attractor_count > 4);
  REQUIRE(*census.committed_states < census.state_count / 50);
  CHECK(*census.probability_error <= 1e-9);
  // The solver does not know that each four attractors are rotations of one another.
  std::vector<double> chances;
  for (const AsyncAttractor& attractor : census.attractors)
    chances.push_back(attractor.probability);
  std::ranges::sort(chances);
  CHECK(chances[3] - chances[0] <= 2e-9);
  CHECK(std::abs(std::accumulate(chances.begin(), chances.end(), 0.0) - 1) <= 1e-9);
}

TEST_CASE("async options trim the listing and nothing else") {
  const Network network = drawn(Family::hermitian, 6, 5);
  const AsyncCensus full = take_async_census(network, async_rule);
  const AsyncCensus top = take_async_census(network, async_rule, {.top = 3, .max_states = 1});
  REQUIRE(full.attractors.size() > 3);
  REQUIRE(top.attractors.size() == 3);
  CHECK(top.attractors[2].first_state == full.attractors[2].first_state);
  CHECK(top.states_of(top.attractors[0]).size() == 1);
  CHECK(top.committed_states == full.committed_states);
  const AsyncCensus bare = take_async_census(network, async_rule, {.basins = false});
  CHECK(bare.attractor_sizes == full.attractor_sizes);
  CHECK_FALSE(bare.committed_states);
}

TEST_CASE("an async census that cannot be done is refused") {
  CHECK_REFUSED(take_async_census(drawn(Family::hermitian, 17, 1), async_rule), "limit is 16");
  CHECK_REFUSED(
      take_async_census(drawn(Family::hermitian, 12, 1), async_rule, {}, {.memory = 1 << 20}),
      "MiB");
  CHECK_REFUSED(take_async_census(drawn(Family::hermitian, 2, 1), Rule{}), "--mode async");
  CHECK_REFUSED(take_async_census(drawn(Family::hermitian, 2, 1), async_rule, {.tolerance = 0}),
                "tolerance");
}
