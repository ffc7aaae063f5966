#include <cmath>
#include <map>

#include "hopcube/reference/dynamics.hpp"
#include "hopcube/trajectory/cycle_finder.hpp"

#include "support/networks.hpp"
#include "support/simd_targets.hpp"

using namespace hopcube;

namespace {

PackedState start_of(const Network& network, std::uint64_t seed) {
  PackedState state;
  draw_state(network.neurons(), network.alphabet(), seed, 0, state);
  return state;
}

State unpacked(const Network& network, PackedView state) {
  return unpack(state, network.neurons(), network.alphabet());
}

Ensemble random_ensemble(testing::Random& random) {
  const auto shape = [&] {
    return PartShape{static_cast<Mirror>(random() % 3), static_cast<Sign>(random() % 3)};
  };
  Ensemble ensemble{.family = static_cast<Family>(std::min<std::size_t>(random() % 12, 9)),
                    .diagonal = static_cast<Diagonal>(random() % 2 == 0 ? 0 : random() % 4),
                    .thresholds = random() % 3 == 0};
  if (random() % 3 == 0) ensemble.family = Family::arbitrary;
  if (ensemble.family == Family::polar) {
    ensemble.magnitude = shape().symmetry;
    ensemble.phase = shape().symmetry;
  } else if (random() % 4 == 0 && !Pattern(ensemble).braided()) {
    ensemble.alphabet = static_cast<Alphabet>(1 + random() % 2);
  } else if (ensemble.family == Family::arbitrary) {
    ensemble.real_part = shape();
    ensemble.imag_part = shape();
  }
  if (random() % 6 == 0) {
    ensemble.integers = Interval{-2, 1};
  } else if (random() % 2 == 0) {
    ensemble.digits = 1 + random() % 6;
  }
  return ensemble;
}

}  // namespace

TEST_CASE("steps and ties equal the reference, before and after the tables are built") {
  for (std::uint64_t seed = 0; seed < testing::seeds(150); ++seed) {
    INFO("seed " << seed);
    testing::Random random(seed);
    const Network network = testing::random_network(random, seed % 10 == 0 ? 150 : 24);
    const Rule rule = testing::random_rule(random, seed % 3 == 1 ? Mode::serial : Mode::parallel,
                                           network.neurons());
    std::vector<reference::Step> expected;
    for (std::uint64_t k = 0; k < 4; ++k) {
      expected.push_back(reference::step(network, rule, unpacked(network, start_of(network, k))));
    }
    testing::on_each_simd_target([&] {
      Walker walker({rule});
      walker.load(network, 0, 0);
      for (std::uint64_t k = 0; k < 4; ++k) {
        PackedState state = start_of(network, k);
        CHECK(walker.step(state, 0) == expected[k].tied);
        CHECK(unpacked(network, state) == expected[k].next);
        for (int more = 0; k == 1 && rule.mode == Mode::parallel && more < 100; ++more) {
          walker.step(state, 0);
        }
      }
    });
  }
}

TEST_CASE("a draw's rounded rows are within their slack of the network that generate prints") {
  ExactRows rows;
  for (std::uint64_t seed = 0; seed < testing::seeds(200); ++seed) {
    testing::Random random(seed);
    const Pattern pattern(random_ensemble(random));
    INFO("seed " << seed << ": " << format_ensemble(pattern.ensemble()));
    const std::size_t n = 1 + random() % 20;
    const Draw draw(pattern, n, seed, 7);
    const Network network = generate({pattern.ensemble(),
                                      {static_cast<std::int64_t>(n), static_cast<std::int64_t>(n)},
                                      seed,
                                      7});
    const auto denominator = static_cast<double>(pattern.denominator());
    const PackedState state = start_of(network, seed);
    const Gaussian field = reference::field(network, unpacked(network, state))[n - 1];
    testing::on_each_simd_target([&] {
      rows.assign(draw);
      CHECK(Rational{rows.field(2 * n - 2, state), pattern.denominator()} ==
            Rational{field.re, network.denominator()});
      const RoundedNetwork& rounded = rows.rounded();
      const bool is_exact =
          std::ranges::all_of(rounded.slacks, [](int slack) { return slack == 0; });
      for (std::size_t k = 0; is_exact && k < n * n; ++k) {
        const RoundedWeight weight = rounded.weight(k / n, k % n);
        REQUIRE(draw.weight(k / n, k % n) == std::array<std::int64_t, 2>{weight.re, weight.im});
      }
      if (pattern.toeplitz() || pattern.ensemble().digits < 4 || denominator == 1) return;
      double worst = 0;
      for (std::size_t k = 0; k < n * n; ++k) {
        const auto [re, im] = draw.weight(k / n, k % n);
        const RoundedWeight weight = rounded.weight(k / n, k % n);
        worst =
            std::max({worst, std::abs(static_cast<double>(re) / denominator * 32768 - weight.re),
                      std::abs(static_cast<double>(im) / denominator * 32768 - weight.im)});
      }
      CHECK(worst * static_cast<double>(network.parts()) + 1 <= rounded.slacks[0]);
    });
  }
}

TEST_CASE("long runs of a draw take the sign of every exact field") {
  Walker walker({});
  for (std::uint64_t seed = 0; seed < testing::seeds(24); ++seed) {
    testing::Random random(seed);
    const Pattern pattern(random_ensemble(random));
    INFO("seed " << seed << ": " << format_ensemble(pattern.ensemble()));
    const Alphabet alphabet = pattern.ensemble().alphabet;
    const std::size_t n = seed == 0 ? TabulatedFields::max_neurons : 20 + random() % 55;
    const Draw draw(pattern, n, seed, 0);
    walker.load(draw, seed, 0);
    std::size_t wrong = 0;
    for (std::uint64_t time = 0; time < 250; ++time) {
      PackedState state;
      draw_state(n, alphabet, seed, time, state);
      State expected(n * parts_per_neuron(alphabet));
      for (std::size_t part = 0; part < expected.size(); ++part) {
        expected[part] = walker.rows().sign(bit_of(part, alphabet), state) >= 0;
      }
      walker.step(state, time);
      wrong += state == pack(expected, alphabet) ? 0 : 1;
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("an ending is found exactly when a state comes back within the limit") {
  CycleFinder roomy;
  CycleFinder cramped({}, 3 * sizeof(Word));
  for (std::uint64_t seed = 0; seed < testing::seeds(400); ++seed) {
    INFO("seed " << seed);
    testing::Random random(seed);
    const Network network =
        seed % 4 == 0 ? generate({{}, {5, 10}, seed}) : testing::random_network(random, 12);
    Walker walker({testing::random_rule(random, seed % 3 == 1 ? Mode::serial : Mode::parallel,
                                        network.neurons())});
    walker.load(network, 0, 0);
    const PackedState start = start_of(network, seed);
    std::map<PackedState, std::uint64_t> times;
    PackedState state = start;
    while (times.emplace(state, times.size()).second) walker.step(state, 0);
    const Ending expected{times[state], times.size() - times[state]};
    for (CycleFinder* finder : {&roomy, &cramped}) {
      CHECK(finder->find(walker, start, 1000000) == expected);
      CHECK(finder->find(walker, start, times.size()) == expected);
      if (times.size() > 1) CHECK(!finder->find(walker, start, times.size() - 1));
    }
  }
}
