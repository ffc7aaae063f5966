#include <algorithm>
#include <stdexcept>

#include "hopcube/ensemble/draw.hpp"
#include "hopcube/space/cycles.hpp"
#include "hopcube/theory/nearest.hpp"

#include "support/catch.hpp"
#include "support/networks.hpp"
#include "theory/catalog.hpp"
#include "theory/each_cycle.hpp"
#include "theory/evaluator.hpp"
#include "theory/members.hpp"
#include "theory/plan.hpp"

namespace hopcube {
namespace {

using testing::Random;
using testing::real_matrix;

Network complex_network(std::size_t n, const std::vector<Gaussian>& weights) {
  return Network({n, n, weights});
}

ClaimResult result_for(const std::string& id, const Network& network, ClaimOptions options = {}) {
  options.ids = {id};
  return verify(network, {options}).claims.at(0);
}

std::string verdicts(const ClaimResult& result) {
  return fmt::format("{} {}", to_name(result.published.verdict()),
                     to_name(result.corrected.verdict()));
}

TEST_CASE("the evaluator gives the reference's fields and energies at every width") {
  Random random(1);
  for (int trial = 0; trial < 120; ++trial) {
    const Network network = testing::random_network(random, 20);
    const theory::ReferenceEvaluator plain(network);
    theory::with_evaluator(network, theory::Needs::energy, [&](const auto& fast) {
      for (int k = 0; k < 3; ++k) {
        const StateIndex state = random() & all_parts(network.parts());
        const auto found = fast.field(state);
        const auto expected = plain.field(state);
        CHECK(std::equal(found.values.begin(), found.values.begin() + network.parts(),
                         expected.values.begin(),
                         [](const auto& a, const Integer& b) { return Integer(a) == b; }));
        CHECK(Integer(found.threshold_term) == expected.threshold_term);
        CHECK(Integer(fast.energy(state)) == plain.energy(state));
      }
    });
  }
}

TEST_CASE("the cycles of a small network are those of its census") {
  Random random(2);
  for (int trial = 0; trial < 200; ++trial) {
    const Network network = testing::random_network(random, 8);
    const Rule rule = testing::random_rule(random, Mode::parallel, network.neurons());
    std::vector<std::pair<std::vector<StateIndex>, bool>> found;
    theory::each_cycle(
        {network, {}, rule, {}}, [](std::uint64_t) { return true; },
        [&](std::span<const StateIndex> states, bool tied) {
          found.push_back({{states.begin(), states.end()}, tied});
        });
    decltype(found) expected;
    const Cycles cycles(network, rule);
    for (const Attractor& attractor : take_census(network, rule).attractors) {
      const Cycle cycle = cycles.of(attractor);
      expected.emplace_back(cycle.states, cycle.tied);
    }
    CHECK(std::ranges::is_permutation(found, expected));
  }
}

TEST_CASE("ties break the printed cycle lengths, and only those") {
  const ClaimResult skew = result_for(
      "skew-hermitian-cycle",
      complex_network(
          3, {{0, 1}, {0, -1}, {1, 1}, {0, -1}, {0, 1}, {1, -1}, {-1, 1}, {-1, -1}, {0, -2}}));
  CHECK(verdicts(skew) == "fails holds");
  CHECK(skew.checked == Coverage{64, 1, 1});
  CHECK(skew.published.counterexample->states.size() == 13);

  const ClaimResult braided =
      result_for("braided-cycle", complex_network(2, {{1, 1}, {-1, -1}, {-1, -1}, {0, 0}}));
  CHECK(verdicts(braided) == "fails holds");
  CHECK(braided.published.counterexample->states.size() == 7);
  CHECK(braided.published.counterexample->tied);

  CHECK(verdicts(result_for("skew-hermitian-cycle", complex_network(1, {{0, 1}}))) ==
        "holds holds");
}

TEST_CASE("serial -sign needs a diagonal of the other sign") {
  const auto with_diagonal = [](int weight) {
    return result_for("anti-serial", Network(real_matrix({{weight}}), {}, Alphabet::real));
  };
  CHECK(verdicts(with_diagonal(1)) == "fails not_applicable");
  CHECK(with_diagonal(1).corrected.reason == "the diagonal must be <= 0, but M(1,1) is 1+0i");
  CHECK(verdicts(with_diagonal(0)) == "holds holds");
  CHECK(verdicts(with_diagonal(-1)) == "not_applicable holds");
}

TEST_CASE("a minimiser with a tie need not be anti-stable") {
  const Network triangle(real_matrix({{0, 1, 1}, {1, 0, 1}, {1, 1, 0}}), {}, Alphabet::real);
  const ClaimResult result = result_for("minimizer-anti-stable", triangle);
  CHECK(verdicts(result) == "fails holds");
  CHECK(result.published.counterexample->states[0].ties.size() == 2);
  CHECK(verdicts(result_for("minimizer-anti-stable", triangle, {.ties = Ties::keep})) ==
        "holds holds");
}

TEST_CASE("the printed dummy node breaks under the anti rule alone") {
  const Network network(real_matrix({{0}}), real_matrix({{1}}), Alphabet::real);
  CHECK(verdicts(result_for("dummy-node", network)) == "holds holds");
  const ClaimResult anti = result_for("dummy-node", network, {.anti = true});
  CHECK(verdicts(anti) == "fails holds");
  CHECK(anti.published.counterexample->derived->weight_matrix() == real_matrix({{0, -1}, {-1, 2}}));
}

// With its hypotheses taken away, each corrected claim is a wrong claim.
TEST_CASE("a check fails where its hypotheses are not met") {
  // These hold for any weights.
  const std::vector<std::string> unconditional{"dummy-node",       "dummy-energy",
                                               "trace-identity",   "pattern-norm",
                                               "maximizer-stable", "minimizer-anti-stable"};
  for (const bool patterns : {false, true}) {
    for (const auto& planned : theory::plan_claims({.ids = {"all"}}, patterns)) {
      INFO(planned.claim.id);
      Random random(3);
      int failures = 0;
      for (int trial = 0; trial < 12; ++trial) {
        const theory::Subject subject =
            patterns ? theory::subject_of({to_state(random(), 6), to_state(random(), 6)},
                                          Alphabet::complex, {})
                     : theory::Subject{testing::random_network(random, 3, Alphabet::complex,
                                                               testing::Weights::small, true)};
        const auto witness = planned.check(subject, {}).failures[theory::corrected];
        if (!witness) continue;
        ++failures;
        CHECK_NOTHROW(theory::recheck(subject, planned.rule, *witness));
      }
      CHECK((failures == 0) == (std::ranges::count(unconditional, planned.claim.id) == 1));
    }
  }
}

TEST_CASE("the reference rejects a witness that is not true") {
  const theory::Subject subject{complex_network(1, {{-1, -1}})};
  const auto planned = theory::plan_claims({.ids = {"braided-cycle"}}, false).at(0);
  const theory::Witness witness = *planned.check(subject, {}).failures[theory::published];
  REQUIRE(theory::recheck(subject, planned.rule, witness).states.size() == 3);

  theory::Witness reversed = witness;
  std::ranges::reverse(reversed.path);
  CHECK_THROWS_AS(theory::recheck(subject, planned.rule, reversed), std::logic_error);
  theory::Witness doubled = witness;
  doubled.path.insert(doubled.path.end(), witness.path.begin(), witness.path.end());
  CHECK_THROWS_AS(theory::recheck(subject, planned.rule, doubled), std::logic_error);

  // A true 4-cycle is no counterexample to L = 4.
  const auto skew = theory::plan_claims({.ids = {"skew-hermitian-cycle"}}, false).at(0);
  theory::Witness harmless = *skew.check(subject, {}).failures[theory::published];
  harmless.path = {0, 1, 3, 2};
  CHECK_THROWS_AS(theory::recheck({complex_network(1, {{0, 1}})}, skew.rule, harmless),
                  std::logic_error);
}

TEST_CASE("a verification is the same on any number of threads") {
  const Network network = generate(
      {{.family = Family::hermitian, .integers = Interval{-1, 1}, .diagonal = Diagonal::zero},
       {8, 8}});
  const auto json_on = [&](std::size_t threads) {
    Output output;
    write_json(output, verify(network, {}, {.threads = threads}));
    return output.take();
  };
  const std::string alone = json_on(1);
  CHECK(alone.find(R"("published": "fails")") != std::string::npos);
  CHECK(alone.find(R"("corrected": "fails")") == std::string::npos);
  CHECK(json_on(3) == alone);
}

TEST_CASE("costly claims are skipped at a large size unless they are named") {
  const Network network(real_matrix({{0, 1}, {1, 0}}));
  const Verification unasked = verify(network, {.unasked_parts = 3});
  CHECK(std::ranges::count(unasked.skipped, "hermitian-serial") == 1);
  CHECK(std::ranges::count(unasked.claims, "hermitian-serial", &ClaimResult::id) == 0);
  CHECK(std::ranges::count(unasked.claims, "hermitian-parallel", &ClaimResult::id) == 1);
  CHECK(verify(network, {.claims = {.ids = {"all"}}, .unasked_parts = 3}).skipped.empty());
}

TEST_CASE("projection gives the structure and leaves alone weights that have it") {
  Random random(4);
  const Network network =
      testing::random_network(random, 4, Alphabet::complex, testing::Weights::small, true);
  for (std::size_t k = 0; k < names_of(Structure{}).size(); ++k) {
    const auto structure = static_cast<Structure>(k);
    const Network nearest = project(network, structure);
    CHECK(!first_violation(nearest, structure));
    CHECK(project(nearest, structure).weight_matrix() == nearest.weight_matrix());
    CHECK(!near_miss(network, structure));
    CHECK(!near_miss(nearest, structure));
  }
  CHECK(project(Network(real_matrix({{1, 5}, {7, 2}})), Structure::toeplitz).weight_matrix() ==
        real_matrix({{3, 10}, {14, 3}}, 2));
}

}  // namespace
}  // namespace hopcube
