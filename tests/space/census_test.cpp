#include "hopcube/space/census.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "hopcube/reference/census.hpp"
#include "hopcube/space/cycles.hpp"
#include "hopcube/space/labels.hpp"
#include "hopcube/space/partial_census.hpp"

#include "support/networks.hpp"
#include "support/simd_targets.hpp"

using namespace hopcube;
using testing::Weights;

namespace {

/// The census that the plain reference's flow amounts to.
Census census_of(const reference::Flow& flow) {
  Census census;
  census.state_count = flow.successor.size();
  std::map<StateIndex, Attractor> attractors;
  std::vector<bool> is_image(census.state_count);
  for (StateIndex state = 0; state < census.state_count; ++state) {
    const std::uint64_t depth = flow.depth[state];
    Attractor& attractor = attractors[flow.ends_at[state]];
    attractor.first_state = flow.ends_at[state];
    attractor.length += depth == 0 ? 1 : 0;
    attractor.basin += 1;
    attractor.longest_transient = std::max(attractor.longest_transient, depth);
    attractor.total_transient += depth;
    census.transient_histogram.resize(std::max(census.transient_histogram.size(), depth + 1));
    ++census.transient_histogram[depth];
    is_image[flow.successor[state]] = true;
  }
  census.garden_of_eden = std::count(is_image.begin(), is_image.end(), false);
  census.attractor_count = attractors.size();

  std::map<std::uint64_t, CycleLength> lengths;
  std::map<std::uint64_t, std::uint64_t, std::greater<>> sizes;
  for (const auto& [state, attractor] : attractors) {
    census.attractors.push_back(attractor);
    CycleLength& row = lengths[attractor.length];
    row = {attractor.length, row.attractors + 1, row.basin + attractor.basin};
    ++sizes[attractor.basin];
  }
  std::stable_sort(census.attractors.begin(), census.attractors.end(),
                   [](const auto& a, const auto& b) { return a.basin > b.basin; });
  for (const auto& [length, row] : lengths) census.cycle_lengths.push_back(row);
  for (const auto& [basin, count] : sizes) census.basin_sizes.push_back({basin, count});
  return census;
}

/// For sizes past the plain update: the plain walk over the kernel's successors.
reference::Flow kernel_flow(const Network& network, const Rule& rule) {
  std::vector<StateIndex> successor(std::size_t{1} << network.parts());
  std::iota(successor.begin(), successor.end(), 0);
  Stepper(network, rule).step(successor);
  return reference::flow(successor);
}

/// Neuron i follows neuron i + shift, with weight `strength` over noise of -1, 0 and 1.
Network shift_network(std::size_t n, std::size_t shift, int strength, Alphabet alphabet) {
  testing::Random random(n);
  std::vector<Gaussian> entries(n * n);
  for (Gaussian& entry : entries) entry.re = static_cast<int>(random() % 3) - 1;
  for (std::size_t i = 0; i < n; ++i) entries[i * n + (i + shift) % n].re = strength;
  return Network({n, n, entries}, {}, alphabet);
}

}  // namespace

TEST_CASE("the census equals the reference under every rule, on every instruction set") {
  for (std::uint64_t seed = 0; seed < testing::seeds(400); ++seed) {
    INFO("seed " << seed);
    testing::Random random(seed);
    const Network network = testing::random_network(random, seed % 20 == 0 ? 10 : 7);
    const Rule rule = testing::random_rule(random, Mode(random() % 2), network.neurons());
    const Census expected = census_of(reference::flow(network, rule));
    testing::on_each_simd_target([&] { CHECK(take_census(network, rule) == expected); });
  }
}

TEST_CASE("threads, memory and instruction set change nothing") {
  for (std::uint64_t seed = 0; seed < testing::seeds(2 * testing::weight_kinds); ++seed) {
    INFO("seed " << seed);
    testing::Random random(seed);
    const auto weights = static_cast<Weights>(seed % testing::weight_kinds);
    const bool complex = seed % 3 != 1;
    const std::size_t parts = weights == Weights::astronomical ? 14 : 16;
    const Network network = testing::random_network(random, complex ? parts / 2 : parts + 1,
                                                    complex ? Alphabet::complex : Alphabet::real,
                                                    weights, seed % 4 == 2);
    const Rule rule = testing::random_rule(random, Mode(seed % 2), network.neurons());
    const Census expected = census_of(kernel_flow(network, rule));
    testing::on_each_simd_target(
        [&] { CHECK(take_census(network, rule, {.threads = 1 + random() % 5}) == expected); });
  }
}

TEST_CASE("counting predecessors by windows changes nothing") {
  for (std::uint64_t seed = 0; seed < testing::seeds(testing::weight_kinds); ++seed) {
    INFO("seed " << seed);
    testing::Random random(seed);
    const auto alphabet = static_cast<Alphabet>(seed % 3);
    const Network network =
        testing::random_network(random, alphabet == Alphabet::complex ? 9 : 18 + seed % 2, alphabet,
                                static_cast<Weights>(seed % testing::weight_kinds), seed == 1);
    const Rule rule = testing::random_rule(random, Mode::parallel, network.neurons());
    const Census expected = census_of(kernel_flow(network, rule));
    CHECK(take_census(network, rule, {.threads = 1}) == expected);
    // So many threads have to share windows.
    CHECK(take_census(network, rule, {.threads = 8}) == expected);
  }
}

TEST_CASE("counters that overflow lose nothing") {
  const Network zeros(Matrix(9, 9, std::vector<Gaussian>(81)));
  const Census census = take_census(zeros, {}, {.threads = 4});
  const std::uint64_t states = 1 << 18;
  CHECK(census.attractors == std::vector<Attractor>{{states - 1, 1, states, 1, states - 1}});
  CHECK(census.garden_of_eden == states - 1);
}

TEST_CASE("networks that do not contract, or barely") {
  for (const int strength : {100, -100, 7, 4}) {
    for (const std::size_t shift : {0, 1, 3}) {
      for (const Mode mode : {Mode::parallel, Mode::serial}) {
        INFO("strength " << strength << ", shift " << shift);
        const Network network = shift_network(12, shift, strength, Alphabet::real);
        const Census expected = census_of(kernel_flow(network, {.mode = mode}));
        CHECK(take_census(network, {.mode = mode}) == expected);
        PartialCensus general(network, {.mode = mode});
        general.run(0, general.pieces());
        CHECK(general.finish() == expected);
      }
    }
  }
}

TEST_CASE("--top shortens the list and nothing else") {
  for (const int strength : {100, 6}) {
    const Network network = shift_network(8, 0, strength, Alphabet::complex);
    for (const std::uint64_t top : {0, 1, 17}) {
      Census expected = take_census(network, {});
      REQUIRE(expected.attractors.size() > 1000);
      expected.attractors.resize(top);
      CHECK(take_census(network, {}, {.threads = 3}, {.top = top}) == expected);
    }
  }
}

TEST_CASE("pieces covered apart add up to the whole") {
  for (std::uint64_t seed = 0; seed < testing::seeds(8); ++seed) {
    INFO("seed " << seed);
    testing::Random random(seed);
    const std::size_t neurons = 8 + seed / 4 % 2;
    const Network network =
        testing::random_network(random, neurons, Alphabet::complex,
                                seed % 2 == 0 ? Weights::small : Weights::full_precision, false);
    const Rule rule = testing::random_rule(random, Mode(seed / 2 % 2), neurons);
    PartialCensus here(network, rule);
    PartialCensus there(network, rule);
    const std::uint64_t cut = 1 + random() % (here.pieces() - 1);
    here.run(cut, here.pieces());
    there.run(0, cut);

    std::string saved;
    ByteWriter out([&](std::string_view block) { saved += block; });
    there.save(out);
    out.flush();
    ByteReader in(saved);
    here.absorb(in);
    CHECK(here.finish() == take_census(network, rule));
  }
}

TEST_CASE("a tight cap on memory costs only the Garden-of-Eden count of a serial census") {
  testing::Random random(5);
  const Network network = testing::random_network(random, 23, Alphabet::real, Weights::small, true);
  CHECK(take_census(network, {}, {.memory = 16 << 20}) == take_census(network, {}));
  CHECK_REFUSED(take_census(network, {}, {.memory = 1 << 20}), "the limit is 1 MiB");

  const Rule serial{.mode = Mode::serial};
  Census expected = take_census(network, serial);
  CHECK(take_census(network, serial, {.memory = 24 << 20}) == expected);
  expected.garden_of_eden.reset();
  CHECK(take_census(network, serial, {.memory = 15 << 20}) == expected);
  CHECK_REFUSED(take_census(network, serial, {.memory = 15 << 20}, {.always_garden = true}), "MiB");
}

TEST_CASE("jobs out of reach are refused at once, with a figure") {
  CHECK_REFUSED(take_census(shift_network(24, 0, 100, Alphabet::complex), {}), "days");
  const Resources small{.memory = 1 << 30};
  CHECK_REFUSED(take_census(shift_network(16, 0, 100, Alphabet::complex), {}, small), "320 GiB");
  CHECK_REFUSED(take_census(shift_network(18, 0, 9, Alphabet::complex), {}, small), "needs about");
}

TEST_CASE("labels and cycles equal the reference") {
  for (std::uint64_t seed = 0; seed < testing::seeds(100); ++seed) {
    INFO("seed " << seed);
    testing::Random random(seed);
    const Network network = testing::random_network(random, 8);
    const Rule rule = testing::random_rule(random, Mode(random() % 2), network.neurons());
    const reference::Flow flow = reference::flow(network, rule);
    const StateLabels labels = label_states(network, rule);
    REQUIRE(labels.census == census_of(flow));
    std::vector<StateIndex> ends_at(flow.ends_at.size());
    for (StateIndex state = 0; state < ends_at.size(); ++state) {
      ends_at[state] = labels.census.attractors.at(labels.attractor[state]).first_state;
    }
    CHECK(ends_at == flow.ends_at);
    CHECK(std::ranges::equal(labels.depth.span(), flow.depth));

    const Attractor& attractor = labels.census.attractors.back();
    Cycle expected{.states = {}, .energy = {pow(Integer(10), 99)}};
    for (StateIndex at = attractor.first_state; expected.states.size() < attractor.length;) {
      const State state = to_state(at, network.parts());
      expected.states.push_back(std::exchange(at, flow.successor[at]));
      expected.tied = expected.tied || reference::step(network, rule, state).tied;
      expected.energy = std::min(expected.energy, reference::energy(network, state));
    }
    const Cycle cycle = Cycles(network, rule).of(attractor);
    CHECK(cycle.states == expected.states);
    CHECK(cycle.tied == expected.tied);
    CHECK(cycle.energy == expected.energy);
  }
}
