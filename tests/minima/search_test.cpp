// Sizes at which the bounds do real work, against checks that share nothing with them.
#include <algorithm>
#include <bit>

#include "hopcube/minima/fixed_points.hpp"
#include "hopcube/minima/minimize.hpp"
#include "hopcube/minima/spectrum.hpp"
#include "hopcube/reference/dynamics.hpp"

#include "enumeration.hpp"
#include "support/simd_targets.hpp"

namespace hopcube::testing {
namespace {

/// The form at x is 2^`shift` + 1 times that of the network at x with some signs changed and the
/// neurons shuffled, so it has the same counts and takes the searches down other paths.
Network disguised(Random& random, const Network& network, unsigned shift) {
  const std::size_t n = network.neurons();
  std::vector<std::size_t> from(n);
  std::vector<Gaussian> sign;
  for (std::size_t i = 0; i < n; ++i) {
    from[i] = i;
    std::swap(from[i], from[random() % (i + 1)]);
    sign.push_back({random() % 2 == 0 ? 1 : -1, 0});
  }
  const Gaussian scale{(Integer(1) << shift) + 1, 0};
  std::vector<Gaussian> weights, thresholds;
  for (std::size_t i = 0; i < n; ++i) {
    thresholds.push_back(network.threshold(from[i]) * sign[i] * scale);
    for (std::size_t j = 0; j < n; ++j) {
      weights.push_back(network.weight(from[i], from[j]) * sign[i] * sign[j] * scale);
    }
  }
  return Network({n, n, weights, network.denominator()}, {n, 1, thresholds, network.denominator()},
                 network.alphabet());
}

std::vector<std::string> summary(const Optima& optima, const Integer& scale = 1) {
  std::vector<std::string> lines;
  for (const auto& [value, count, counted, states] : optima.levels) {
    lines.push_back(to_string(Rational{value.numerator, value.denominator * scale}) + " x" +
                    count.str());
  }
  if (optima.local)
    lines.push_back(optima.local->count.str() + " " + optima.local->untied_count.str());
  return lines;
}

/// Counts the states that no flip improves, in Gray code order. Requires small real weights.
std::uint64_t plain_local_count(const Network& network) {
  const std::size_t n = network.neurons();
  std::vector<long> weights(n * n), fields(n), spins(n, 1);
  for (std::size_t i = 0; i < n; ++i) {
    fields[i] = -2 * static_cast<long>(network.threshold(i).re);
    for (std::size_t j = 0; j < n; ++j) {
      if (j != i)
        weights[i * n + j] = static_cast<long>(network.weight(i, j).re + network.weight(j, i).re);
      fields[i] += weights[i * n + j];
    }
  }
  std::uint64_t count = 0;
  for (StateIndex step = 1;; ++step) {
    std::size_t content = 0;
    while (content < n && spins[content] * fields[content] <= 0) ++content;
    count += content == n ? 1 : 0;
    const auto flipped = static_cast<std::size_t>(std::countr_zero(step));
    if (flipped == n) return count;
    spins[flipped] = -spins[flipped];
    for (std::size_t i = 0; i < n; ++i) fields[i] += 2 * spins[flipped] * weights[flipped * n + i];
  }
}

/// The lowest levels of a form with small real weights, all within `band` below the diagonal, from
/// the lowest levels of its first spins under each value of the last `band` of them.
std::vector<std::string> banded_levels(const Network& network, std::size_t band,
                                       std::size_t levels) {
  using Counts = std::map<long, std::uint64_t>;
  const auto add = [&](Counts& counts, long value, std::uint64_t count) {
    counts[value] += count;
    if (counts.size() > levels) counts.erase(std::prev(counts.end()));
  };
  std::vector<Counts> by_tail(std::size_t{1} << band);
  by_tail[0] = {{0, 1}};
  for (std::size_t i = 0; i < network.neurons(); ++i) {
    std::vector<Counts> next(by_tail.size());
    for (std::size_t tail = 0; tail < 2 * by_tail.size(); ++tail) {
      long change = 0;
      for (std::size_t back = 1; back <= std::min(band, i); ++back) {
        const auto weight = static_cast<long>(network.weight(i, i - back).re);
        change += (tail >> back & 1) == (tail & 1) ? weight : -weight;
      }
      for (const auto& [value, count] : by_tail[tail / 2]) {
        add(next[tail % next.size()], value + change, count);
      }
    }
    by_tail = std::move(next);
  }
  Counts all;
  for (const Counts& counts : by_tail) {
    for (const auto& [value, count] : counts) add(all, value, count);
  }
  std::vector<std::string> lines;
  for (const auto& [value, count] : all) lines.push_back(fmt::format("{} x{}", value, count));
  return lines;
}

}  // namespace

TEST_CASE("the lowest levels are the start of the spectrum") {
  for (unsigned seed = 0; seed < testing::seeds(42); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const auto alphabet = static_cast<Alphabet>(seed % 3);
    const auto weights = static_cast<Weights>(seed % weight_kinds);
    const std::size_t parts = weights == Weights::ternary || weights == Weights::small ? 22 : 14;
    const Network network = random_network(random, parts / parts_per_neuron(alphabet), alphabet,
                                           weights, seed % 2 == 0);
    const Spectrum all = spectrum(network);
    const Optima optima = minimize(network, {.levels = 1 + random() % 30});
    REQUIRE(std::equal(optima.levels.begin(), optima.levels.end(), all.lines.begin(),
                       [&](auto& level, auto& line) {
                         return level.value == Rational{line.numerator, all.denominator} &&
                                level.count == line.count;
                       }));
  }
}

TEST_CASE("local minima are counted as by enumeration") {
  for (unsigned seed = 0; seed < testing::seeds(6); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Network network =
        random_network(random, 16, Alphabet::real, static_cast<Weights>(seed % 3), seed % 2 == 0);
    CHECK(minimize(network, {.local = true}).local->count == plain_local_count(network));
  }
}

TEST_CASE("no answer depends on the numbering, the scale, the threads or the instruction set") {
  for (unsigned seed = 0; seed < testing::seeds(4); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const MinimizeOptions options{.levels = 3, .local = seed >= 2};
    const Network network = random_network(random, options.local ? 26 : 52, Alphabet::real,
                                           Weights::ternary, seed % 2 == 0);
    const Optima expected = minimize(network, options, {.threads = 1});
    const Rational energy = reference::energy(network, expected.levels.back().states.back());
    CHECK(expected.levels.back().value == Rational{-energy.numerator, energy.denominator});
    on_each_simd_target([&] {
      // The small integers are exact in the subproblems, and the scaled ones are rounded.
      const Optima other = minimize(disguised(random, network, 90), options, {.threads = 3});
      CHECK(summary(other, (Integer(1) << 90) + 1) == summary(expected));
    });
  }
}

TEST_CASE("a lattice large enough for triangle cuts has the levels of its transfer matrix") {
  constexpr std::size_t n = 153;
  for (unsigned seed = 0; seed < testing::seeds(2); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const long largest = seed % 2 == 0 ? 9 : 1'000'000'000'000;
    std::vector<Gaussian> weights(n * n);
    for (std::size_t i = 0; i < n; ++i) {
      for (const std::size_t back : {1, 3, 5, 7}) {
        if (back > i) break;
        weights[i * n + i - back].re = static_cast<long>(random() % (2 * largest + 1)) - largest;
      }
    }
    const Network network({n, n, weights}, {}, Alphabet::real);
    const std::vector<std::string> expected = banded_levels(network, 7, 3);
    on_each_simd_target([&] { CHECK(summary(minimize(network, {.levels = 3})) == expected); });
  }
}

TEST_CASE("the largest form has its planted minimum and stable states") {
  Random random(1);
  const std::size_t n = max_search_parts;
  State planted(n);
  for (std::size_t i = 1; i < n; ++i) planted[i - 1] = random() % 2 == 0;
  // Each spin listens to the one before it far more than to any other.
  std::vector<Gaussian> weights(n * n);
  for (std::size_t i = 0; i < n; ++i) {
    for (const std::size_t back : {1, 2, 3}) {
      const std::size_t j = (i + n - back) % n;
      weights[i * n + j].re = (planted[i] == planted[j] ? 1 : -1) * (back == 1 ? 5 : 2);
    }
  }
  const Network network({n, n, weights}, {}, Alphabet::real);
  const Level best = minimize(network, {.maximize = true}).levels[0];
  CHECK(best.value == Rational{9 * n, 1});
  CHECK((best.count == 2 && best.states.front() == planted));
  const FixedPoints stable = fixed_points(network);
  CHECK((stable.count == 2 && stable.listed.front().state == planted));
}

TEST_CASE("light weights decide among the states that frustrated heavy ones leave equal") {
  Random random(1);
  const std::size_t n = 50;
  const Matrix light =
      random_network(random, n, Alphabet::real, Weights::small, false).weight_matrix();
  const auto above_heavy_part = [&](const Integer& heavy) {
    std::vector<Gaussian> entries(light.numerators().begin(), light.numerators().end());
    for (std::size_t k = 0; k < 25; ++k) entries[k / 5 * n + k % 5].re += heavy;
    Optima optima = minimize(Network({n, n, entries}, {}, Alphabet::real));
    // The square of a sum of five spins is at least 1.
    optima.levels[0].value.numerator -= heavy;
    return summary(optima);
  };
  CHECK(above_heavy_part(pow(Integer(10), 40)) == above_heavy_part(1000));
}

TEST_CASE("astronomically many optimisers end in a count or a bound") {
  const Optima zero = minimize(uniform_network(200, 0), {.local = true, .limits = {.top = 3}});
  CHECK(zero.levels[0].count == Integer(1) << 200);
  CHECK(zero.local->count == Integer(1) << 200);
  State third(200);
  third[1] = true;
  CHECK(zero.levels[0].states.back() == third);
  CHECK(fixed_points(uniform_network(200, 0)).count == 1);

  // The square of the sum of the spins.
  CHECK(minimize(uniform_network(16, 1), {.limits = {.max_count = 5}}).levels[0].count == 12870);
  for (const std::size_t threads : {1, 3}) {
    const Optima many = minimize(
        uniform_network(41, 1), {.levels = 2, .limits = {.max_count = 1000}}, {.threads = threads});
    CHECK(summary(many) == std::vector<std::string>{"1 x1000"});
    CHECK((many.proved && !many.levels[0].counted));
    CHECK(many.levels[0].states == std::vector<State>{to_state((1 << 20) - 1, 41)});
  }
  CHECK_REFUSED(minimize(uniform_network(41, 1), {.local = true, .limits = {.max_count = 1000}}),
                "more than 1,000");
}

TEST_CASE("the levels end at the first that is too large to count") {
  // Minus the square of the sum: 2, 2 * 40, 2 * 780 states and so on.
  const Optima optima = minimize(uniform_network(40, -1),
                                 {.levels = 9, .local = true, .limits = {.max_count = 1000}});
  CHECK(summary(optima) == std::vector<std::string>{"-1600 x2", "-1444 x80", "-1296 x1000", "2 2"});
  CHECK((optima.levels[1].counted && !optima.levels[2].counted && optima.levels[2].states.empty()));
}

TEST_CASE("a stopped search gives a state with its value, and no proof") {
  Random random(2);
  const Network network = random_network(random, 40, Alphabet::real, Weights::small, true);
  const std::atomic<bool> interrupt = true;
  const Optima optima = minimize(network, {.local = true, .limits = {.interrupt = &interrupt}});
  CHECK((!optima.proved && !optima.local->complete && !optima.levels[0].counted));
  const Rational energy = reference::energy(network, optima.levels[0].states.at(0));
  CHECK(optima.levels[0].value == Rational{-energy.numerator, energy.denominator});
}

TEST_CASE("requests past the limits are refused") {
  CHECK_REFUSED(minimize(uniform_network(513, 1)), "the limit is 512");
  CHECK_REFUSED(minimize(uniform_network(300, 1), {}, {.memory = 1 << 25}), "--memory");
  CHECK_REFUSED(minimize(uniform_network(2, 1), {.levels = 0}), "--levels");
  CHECK_REFUSED(minimize(uniform_network(2, 1), {.limits = {.time_limit = -1}}), "positive");
  const MinimizeOptions list_all{.limits = {.top = std::size_t{1} << 60}};
  CHECK(minimize(uniform_network(4, 0), list_all).levels[0].states.size() == 16);
  CHECK_REFUSED(minimize(uniform_network(40, 0), list_all, {.memory = 1 << 20}), "lower --top");
  CHECK_REFUSED(spectrum(uniform_network(41, 1)), "the limit is 2^40");
  Random random(3);
  const Network wide = random_network(random, 30, Alphabet::real, Weights::full_precision, false);
  CHECK_REFUSED(spectrum(wide, {.memory = 1 << 30}), "spectrum of up to");
}

}  // namespace hopcube::testing
