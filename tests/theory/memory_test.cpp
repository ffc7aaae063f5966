#include <bit>

#include "hopcube/reference/dynamics.hpp"
#include "hopcube/theory/audit.hpp"
#include "hopcube/theory/dummy_node.hpp"
#include "hopcube/theory/store.hpp"

#include "support/catch.hpp"
#include "support/networks.hpp"

namespace hopcube {
namespace {

std::vector<State> random_patterns(testing::Random& random, std::size_t count, std::size_t parts) {
  std::vector<State> patterns;
  while (patterns.size() < count) patterns.push_back(to_state(random(), parts));
  return patterns;
}

TEST_CASE("Hebbian weights are the sum of X X* without the diagonal") {
  testing::Random random(5);
  const std::vector<State> patterns = random_patterns(random, 70, 6);
  const Network network = learn(patterns, {.anti = true});
  for (std::size_t k = 0; k < 9; ++k) {
    Gaussian sum;
    for (const State& pattern : patterns) {
      const std::vector<Gaussian> x = reference::values(network, pattern);
      if (k / 3 != k % 3) sum = sum - x[k / 3] * conj(x[k % 3]);
    }
    CHECK(network.weight(k / 3, k % 3) == sum);
  }
}

TEST_CASE("the projection rule holds any patterns, dependent ones too") {
  testing::Random random(6);
  for (int trial = 0; trial < 60; ++trial) {
    const auto alphabet = static_cast<Alphabet>(trial % 3);
    const bool anti = trial % 2 == 0;
    const std::vector<State> patterns =
        random_patterns(random, 1 + random() % 8, (1 + random() % 7) * parts_per_neuron(alphabet));
    const Memory memory =
        store(to_table(patterns, alphabet), {alphabet, Learning::projection, anti});
    CHECK(memory.notes.empty());
    for (const State& pattern : patterns) {
      const reference::Step step = reference::step(memory.network, {.anti = anti}, pattern);
      CHECK((step.next == pattern && !step.tied));
    }
  }
}

TEST_CASE("the dummy node's slice is the original network under any rule") {
  testing::Random random(7);
  for (int trial = 0; trial < 100; ++trial) {
    const Network network = testing::random_network(random, 10);
    const Rule rule{static_cast<Mode>(trial % 2), static_cast<Ties>(trial % 3), trial % 5 < 2};
    const Network extension = with_dummy_node(network, rule.anti);
    CHECK(!extension.has_threshold());
    State state = to_state(random(), network.parts());
    State next = reference::step(network, rule, state).next;
    state.resize(extension.parts(), true);
    next.resize(extension.parts(), true);
    CHECK(reference::step(extension, rule, state).next == next);
  }
}

TEST_CASE("the audit counts the states that the reference recalls") {
  testing::Random random(8);
  for (int trial = 0; trial < 12; ++trial) {
    const auto alphabet = static_cast<Alphabet>(trial % 3);
    const std::vector<State> patterns = random_patterns(random, 2 + trial % 2, 6);
    const Network network = learn(patterns, {alphabet});
    const Rule rule{static_cast<Mode>(trial / 6)};
    const MemoryAudit audit = audit_memory(network, rule, to_table(patterns, alphabet));

    std::vector<std::vector<std::uint64_t>> recalled(patterns.size(),
                                                     std::vector<std::uint64_t>(7));
    for (StateIndex start = 0; start < 64; ++start) {
      State end = to_state(start, 6);
      for (int step = 0; step < 12; ++step) end = reference::step(network, rule, end).next;
      if (reference::step(network, rule, end).next != end) continue;
      for (std::size_t s = 0; s < patterns.size(); ++s) {
        recalled[s][std::popcount(start ^ to_index(end))] += end == patterns[s] ? 1 : 0;
      }
    }
    for (std::size_t s = 0; s < patterns.size(); ++s) {
      CHECK(audit.patterns[s].recalled == recalled[s]);
      CHECK(audit.patterns[s].stable == (recalled[s][0] == 1));
    }
    CHECK(audit.states_at_distance == std::vector<std::uint64_t>{1, 6, 15, 20, 15, 6, 1});
    CHECK(audit.basins[0] + audit.basins[1] + audit.basins[2] == 64);
  }
}

TEST_CASE("one complex pattern is stored with its three rotations") {
  const Matrix pattern(1, 4, {{1, 1}, {-1, 1}, {1, -1}, {1, 1}});
  const MemoryAudit audit = audit_memory(store(pattern).network, {}, pattern);
  CHECK(audit.attractor_counts[0] == 1);
  CHECK(audit.attractor_counts[1] == 3);
  for (const AttractorAudit& entry : audit.attractors) {
    if (entry.kind != MemoryKind::rotation || entry.quarter_turns != 1) continue;
    CHECK(format_state(to_state(entry.attractor.first_state, 8), Alphabet::complex) ==
          "[-1+i -1-i 1+i -1+i]");
  }
  CHECK_REFUSED(audit_memory(store(pattern).network, {Mode::async}, pattern), "async");
  CHECK_REFUSED(store(Matrix(1, 2, {{1, 1}, {1, 0}})), "neuron 2 of pattern 1 is 1+0i");
}

}  // namespace
}  // namespace hopcube
