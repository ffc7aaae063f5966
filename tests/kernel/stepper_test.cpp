#include "hopcube/kernel/stepper.hpp"

#include <algorithm>
#include <numeric>

#include "hopcube/kernel/fields.hpp"
#include "hopcube/kernel/symmetry.hpp"
#include "hopcube/reference/dynamics.hpp"

#include "support/networks.hpp"
#include "support/simd_targets.hpp"

using namespace hopcube;

TEST_CASE("successors equal the reference at every size, on every instruction set") {
  for (std::uint64_t seed = 0; seed < testing::seeds(250); ++seed) {
    INFO("seed " << seed);
    testing::Random random(seed);
    const Network network = testing::random_network(random, seed % 2 == 0 ? 8 : max_indexed_parts);
    const Rule rule = testing::random_rule(random, Mode(random() % 2), network.neurons());
    const StateIndex states = StateIndex{1} << network.parts();
    const std::size_t count = 1 + random() % std::min<StateIndex>(states, 20);
    const StateIndex first = random() % (states - count + 1);

    std::vector<StateIndex> sources(count);
    std::iota(sources.begin(), sources.end(), first);
    std::vector<StateIndex> expected(count);
    std::transform(sources.begin(), sources.end(), expected.begin(), [&](StateIndex state) {
      return to_index(reference::step(network, rule, to_state(state, network.parts())).next);
    });
    const Stepper stepper(network, rule);
    testing::on_each_simd_target([&] {
      std::vector<StateIndex> found = sources;
      stepper.step(found);
      CHECK(found == expected);
      stepper.step_range(first, found);
      CHECK(found == expected);
    });
  }
}

TEST_CASE("rounding never decides a sign") {
  // Enough states that hundreds fall within the rounding error, on both sides of zero.
  for (const std::size_t neurons : {14, 20, 31}) {
    testing::Random random(neurons);
    const Network network = testing::random_network(random, neurons, Alphabet::complex,
                                                    testing::Weights::full_precision, true);
    const Fields fields(network);
    std::vector<StateIndex> expected(30'000);
    const StateIndex first = random() >> (65 - network.parts());
    for (std::size_t k = 0; k < expected.size(); ++k) {
      for (std::size_t part = 0; part < network.parts(); ++part) {
        expected[k] |= StateIndex{fields.sign(part, first + k) >= 0} << part;
      }
    }
    const Stepper stepper(network, {});
    testing::on_each_simd_target([&] {
      std::vector<StateIndex> found(expected.size());
      stepper.step_range(first, found);
      CHECK(static_cast<bool>(found == expected));
    });
  }
}

TEST_CASE("fields, ties and energies equal the reference") {
  for (std::uint64_t seed = 0; seed < testing::seeds(300); ++seed) {
    INFO("seed " << seed);
    testing::Random random(seed);
    const Network network = testing::random_network(random, 20);
    const StateIndex index = random() >> (64 - network.parts());
    const State state = to_state(index, network.parts());
    const Fields fields(network);
    CHECK(fields.sign(0, index) == reference::field(network, state)[0].re.sign());
    CHECK((fields.ties(index) != 0) == reference::step(network, {}, state).tied);
    CHECK(fields.energy(index) == reference::energy(network, state).numerator);
  }
}

TEST_CASE("the symmetry is used exactly when no tie or threshold breaks it") {
  for (std::uint64_t seed = 0; seed < testing::seeds(300); ++seed) {
    INFO("seed " << seed);
    testing::Random random(seed);
    const Network network = testing::random_network(random, 8);
    const Rule rule = testing::random_rule(random, Mode::parallel, network.neurons());
    std::vector<StateIndex> states(std::size_t{1} << network.parts());
    std::iota(states.begin(), states.end(), 0);
    const Fields fields(network);
    const bool broken =
        network.has_threshold() || network.alphabet() == Alphabet::binary ||
        (rule.ties != Ties::keep &&
         std::any_of(states.begin(), states.end(), [&](auto s) { return fields.ties(s) != 0; }));
    const Symmetry symmetry = Symmetry::of(network, rule);
    CHECK(symmetry.order() == (broken ? 1 : 2 * parts_per_neuron(network.alphabet())));

    std::vector<StateIndex> least = states;
    for (StateIndex& state : least) {
      for (StateIndex s = state, k = 0; k < 4; ++k) state = std::min(state, s = symmetry.rotate(s));
    }
    testing::on_each_simd_target([&] {
      std::vector<StateIndex> canonical = states;
      symmetry.canonicalize(canonical);
      CHECK(canonical == least);
    });
  }
}

TEST_CASE("a gate near multiples of a unit is narrowed, and decides every state as before") {
  for (const auto weights : {testing::Weights::near_multiples, testing::Weights::huge_and_tiny,
                             testing::Weights::astronomical}) {
    testing::Random random(3);
    const Network network = testing::random_network(random, 11, Alphabet::real, weights, true);
    const Fields fields(network);
    for (std::size_t part = 0; part < network.parts(); ++part) {
      const AffineForm gate = gate_form(network, {}, part);
      CHECK(gate.range() < 10'000);
      const FormTable table(gate);
      std::size_t wrong = 0;
      for (StateIndex state = 0; state < 2048; ++state) {
        wrong += (table.sign(state) >= 0) != (fields.sign(part, state) >= 0) ? 1 : 0;
      }
      CHECK(wrong == 0);
    }
  }
}
