#include "hopcube/minima/minimize.hpp"

#include <algorithm>

#include "hopcube/minima/fixed_points.hpp"
#include "hopcube/minima/spectrum.hpp"
#include "hopcube/reference/dynamics.hpp"

#include "enumeration.hpp"
#include "support/catch.hpp"

namespace hopcube::testing {
namespace {

void check_levels(const Optima& optima, const std::vector<Rational>& values, std::size_t parts,
                  const MinimizeOptions& options) {
  const auto by_value = states_by_value(values, parts);
  std::vector<std::pair<Rational, std::vector<State>>> expected(by_value.begin(), by_value.end());
  if (options.maximize) std::reverse(expected.begin(), expected.end());
  REQUIRE(optima.levels.size() == std::min(options.levels, expected.size()));
  std::size_t room = options.limits.top;
  for (std::size_t rank = 0; const Level& level : optima.levels) {
    auto& [value, states] = expected[rank++];
    REQUIRE(to_string(level.value) == to_string(value));
    REQUIRE(level.count == states.size());
    states.resize(std::min(room, states.size()));
    room -= states.size();
    REQUIRE(level.states == states);
  }
}

std::vector<LocalOptimum> plain_local_optima(const std::vector<Rational>& values, std::size_t parts,
                                             bool maximize) {
  const auto better = [&](const Rational& a, const Rational& b) {
    return maximize ? b < a : a < b;
  };
  std::vector<LocalOptimum> optima;
  for (StateIndex index = 0; index < values.size(); ++index) {
    LocalOptimum entry{values[index], to_state(index, parts)};
    bool improvable = false;
    for (std::size_t part = 0; part < parts; ++part) {
      const Rational& flipped = values[index ^ StateIndex{1} << part];
      improvable = improvable || better(flipped, entry.value);
      if (flipped != entry.value) continue;
      entry.tied = true;
      if (entry.state[part] != maximize) entry.obeys_sign_rule = false;
    }
    if (!improvable) optima.push_back(entry);
  }
  std::stable_sort(optima.begin(), optima.end(),
                   [&](auto& a, auto& b) { return better(a.value, b.value); });
  return optima;
}

void check_local(const LocalOptima& local, const std::vector<LocalOptimum>& expected,
                 std::size_t top) {
  REQUIRE(local.count == expected.size());
  REQUIRE(local.untied_count == std::ranges::count(expected, false, &LocalOptimum::tied));
  REQUIRE(local.sign_rule_count ==
          std::ranges::count(expected, true, &LocalOptimum::obeys_sign_rule));
  REQUIRE(local.listed.size() == std::min(top, expected.size()));
  REQUIRE(
      std::equal(local.listed.begin(), local.listed.end(), expected.begin(), [](auto& a, auto& b) {
        return a.value == b.value && a.state == b.state && a.tied == b.tied &&
               a.obeys_sign_rule == b.obeys_sign_rule;
      }));
}

}  // namespace

TEST_CASE("levels, local optima and the spectrum match enumeration") {
  for (unsigned seed = 0; seed < testing::seeds(300); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Network network = random_form(random, 8);
    const std::vector<Rational> values = all_values(network);
    const MinimizeOptions options{
        random() % 2 == 0, 1 + random() % 2 * (random() % 9), true, {1 + random() % 40}};
    const Optima optima = minimize(network, options);
    REQUIRE(optima.finished());
    check_levels(optima, values, network.parts(), options);
    check_local(*optima.local, plain_local_optima(values, network.parts(), options.maximize),
                options.limits.top);

    const Spectrum counted = spectrum(network);
    const auto by_value = states_by_value(values, network.parts());
    REQUIRE(std::ranges::equal(counted.lines, by_value, [&](auto& line, auto& level) {
      return Rational{line.numerator, counted.denominator} == level.first &&
             line.count == level.second.size();
    }));
  }
}

TEST_CASE("fixed points match the reference under every rule") {
  for (unsigned seed = 0; seed < testing::seeds(300); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Network network = random_form(random, 8);
    const Rule rule = random_rule(random, Mode::parallel, network.neurons());
    std::vector<std::pair<State, bool>> expected;
    for (StateIndex index = 0; index < StateIndex{1} << network.parts(); ++index) {
      const State state = to_state(index, network.parts());
      const reference::Step step = reference::step(network, rule, state);
      if (step.next == state) expected.emplace_back(state, step.tied);
    }
    const FixedPoints points = fixed_points(network, rule);
    REQUIRE(points.count == expected.size());
    REQUIRE(std::ranges::equal(points.listed, expected, [](auto& point, auto& pair) {
      return point.state == pair.first && point.tied == pair.second;
    }));
  }
}

}  // namespace hopcube::testing
