#include "hopcube/theory/search.hpp"

#include <algorithm>

#include "support/catch.hpp"

namespace hopcube {
namespace {

SearchOptions family_search(Family family, Interval neurons, Interval integers) {
  return {.ensemble = {.family = family, .integers = integers}, .neurons = neurons};
}

TEST_CASE("no corrected claim fails in any family, alphabet or tie rule") {
  std::uint64_t checked = 0;
  for (const Family family : {Family::hermitian, Family::skew_hermitian, Family::braided_hermitian,
                              Family::braided_skew_hermitian, Family::hermitian_toeplitz}) {
    const bool braided = to_name(family).starts_with("braided");
    for (int variant = 0; variant < (braided ? 3 : 9); ++variant) {
      SearchOptions options = family_search(family, {1, 3}, {-2, 2});
      options.ensemble.alphabet = static_cast<Alphabet>(variant / 3);
      options.ensemble.thresholds = family == Family::hermitian;
      options.claims = {
          .ids = {"all"}, .anti = variant % 2 == 0, .ties = static_cast<Ties>(variant % 3)};
      options.count = 15;
      options.seed = variant;
      for (const ClaimResult& claim : search(options).claims) {
        INFO(claim.id << " in " << format_ensemble(options.ensemble));
        CHECK(claim.corrected.failures == 0);
        checked += claim.corrected.applicable;
      }
    }
  }
  CHECK(checked > 3000);
}

TEST_CASE("an exhaustive search counts every member and finds the least failure") {
  SearchOptions options = family_search(Family::braided_hermitian, {1, 2}, {-1, 1});
  options.exhaustive = true;
  const ClaimResult result = search(options).claims.at(0);
  CHECK(result.id == "braided-cycle");
  CHECK(result.published.applicable == 3 + 81);
  CHECK(result.checked.states == 3 * 4 + 81 * 16);
  CHECK(result.published.counterexample->network.weight_matrix() == Matrix(1, 1, {{0, 0}}));
  options.nonzero = true;
  CHECK(search(options).claims.at(0).published.counterexample->network.weight_matrix() ==
        Matrix(1, 1, {{-1, -1}}));
}

TEST_CASE("partial results merge in any order, through text, to the whole") {
  SearchOptions options = family_search(Family::skew_hermitian, {2, 5}, {-1, 1});
  options.count = 300;
  options.claims = {.ids = {"field-norm"},
                    .mode = Mode::serial,
                    .ties = Ties::minus,
                    .lengths = {{1, 2}, {4, 4}},
                    .max_transient = 2};
  const SearchPartial whole = search_range(options, 0, 300, {.threads = 1});
  CHECK(whole.claims.at(2).forms[0].failures > 0);

  const SearchOptions copy = parse_search_options(serialize(options));
  CHECK(serialize(copy) == serialize(options));
  SearchPartial merged;
  for (const auto& [first, last] : {std::pair{170, 300}, {0, 1}, {1, 1}, {1, 170}}) {
    merged.merge(parse_search_partial(serialize(search_range(copy, first, last, {.threads = 3}))));
  }
  CHECK(merged == whole);

  CHECK_REFUSED(finish_search(options, search_range(options, 0, 299)), "cover 299 networks");
  CHECK_REFUSED(search_range(options, 0, 301), "not among the 300");
  CHECK_REFUSED(parse_search_partial("{}"), "this is not");
  CHECK_REFUSED(parse_search_options("[1"), "this is not");
}

TEST_CASE("a failure is shrunk within its family") {
  SearchOptions options = family_search(Family::toeplitz, {5, 5}, {1, 900});
  options.count = 20;
  options.claims.lengths = {{1, 2}};
  const auto found = [&] { return search(options).claims.at(0).published.counterexample->network; };
  const Network small = found();
  CHECK(small.neurons() < 5);
  CHECK(!first_violation(small, Structure::toeplitz));
  const Matrix weights = small.weight_matrix();
  for (const Gaussian& weight : weights.numerators()) {
    CHECK((weight.re >= 1 && weight.im >= 1 && weight.re <= 9 && weight.im <= 9));
  }
  options.shrink = false;
  CHECK(found().neurons() == 5);
}

TEST_CASE("Hebbian storage fails only with as many patterns as neurons") {
  for (const Alphabet alphabet : {Alphabet::real, Alphabet::complex}) {
    const Verification found = search(
        {.ensemble = {.alphabet = alphabet}, .patterns = true, .neurons = {2, 4}, .count = 60});
    for (const ClaimResult& claim : std::span(found.claims).first(2)) {
      CHECK(claim.published.applicable == 60);
      CHECK(claim.corrected.verdict() == Verdict::holds);
      const Counterexample& least = *claim.published.counterexample;
      CHECK(least.patterns.size() == least.network.neurons());
    }
  }
}

TEST_CASE("a search too large to count is refused") {
  SearchOptions options = family_search(Family::hermitian, {1, 8}, {-3, 3});
  options.exhaustive = true;
  CHECK_REFUSED(search_size(options), "more than 2^60 states");
  CHECK_REFUSED(search_size(family_search(Family::hermitian, {1, 21}, {0, 1})), "up to 20");
}

}  // namespace
}  // namespace hopcube
