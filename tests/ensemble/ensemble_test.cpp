#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "hopcube/ensemble/draw.hpp"
#include "hopcube/ensemble/parameters.hpp"
#include "hopcube/model/structure.hpp"

#include "ensemble/polar.hpp"
#include "support/catch.hpp"

using namespace hopcube;

namespace {

std::vector<Structure> structures_drawn(const Ensemble& ensemble) {
  return structures_of(generate({ensemble, {6, 6}, 3}));
}

/// Pearson's statistic against equal counts, in standard deviations from its mean.
double unevenness(const std::vector<double>& counts) {
  double total = 0;
  for (const double count : counts) total += count;
  const auto cells = static_cast<double>(counts.size());
  double sum = 0;
  for (const double count : counts) sum += std::pow(count - total / cells, 2) / (total / cells);
  return std::abs(sum - (cells - 1)) / std::sqrt(2 * (cells - 1));
}

}  // namespace

TEST_CASE("each family has its structure and no other") {
  using S = Structure;
  using V = std::vector<S>;
  CHECK(structures_drawn({Family::hermitian}) == V{S::hermitian});
  CHECK(structures_drawn({Family::skew_hermitian}) == V{S::skew_hermitian});
  CHECK(structures_drawn({Family::braided_hermitian}) == V{S::braided_hermitian});
  CHECK(structures_drawn({Family::braided_skew_hermitian}) == V{S::braided_skew_hermitian});
  CHECK(structures_drawn({Family::toeplitz}) == V{S::toeplitz});
  CHECK(structures_drawn({Family::hermitian_toeplitz}) == V{S::hermitian, S::toeplitz});
  CHECK(structures_drawn({Family::symmetric, Alphabet::real}) == V{S::hermitian});
  CHECK(structures_drawn({Family::antisymmetric, Alphabet::binary}) == V{S::skew_hermitian});
  CHECK(structures_drawn({Family::arbitrary}).empty());
  Ensemble polar{.family = Family::polar, .phase = Mirror::antisymmetric};
  CHECK(structures_drawn(polar).empty());
  polar.magnitude = Mirror::symmetric;
  CHECK(structures_drawn(polar) == V{S::hermitian});
  polar.magnitude = Mirror::antisymmetric;
  CHECK(structures_drawn(polar) == V{S::skew_hermitian});
}

TEST_CASE("a sign binds the upper triangle of a mirrored part and all of a free one") {
  const Network network = generate({{.real_part = parse_shape("antisymmetric:positive"),
                                     .imag_part = parse_shape("arbitrary:negative")},
                                    {7, 7}});
  for (std::size_t i = 0; i < 7; ++i) {
    for (std::size_t j = 0; j < 7; ++j) {
      CHECK(network.weight(i, j).re.sign() == (i < j) - (i > j));
      CHECK(network.weight(i, j).im < 0);
    }
  }
}

TEST_CASE("the diagonal obeys its option in every family") {
  for (std::size_t k = 0; k < names_of(Family{}).size(); ++k) {
    const auto drawn = [&](Diagonal diagonal) {
      return generate({{.family = static_cast<Family>(k), .diagonal = diagonal}, {9, 9}, k});
    };
    const Network zero = drawn(Diagonal::zero);
    const Network up = drawn(Diagonal::nonnegative);
    const Network down = drawn(Diagonal::nonpositive);
    for (std::size_t i = 0; i < 9; ++i) {
      CHECK(zero.weight(i, i).is_zero());
      CHECK(up.weight(i, i).re >= 0);
      CHECK(down.weight(i, i).re <= 0);
    }
    CHECK(structures_of(up) == structures_of(drawn(Diagonal::free)));
  }
}

TEST_CASE("weights are jointly uniform, also on the corners of a rectangle") {
  const Pattern pattern({.integers = Interval{0, 3}});
  std::vector<double> corners(256);
  std::vector<double> neighbours(256);
  for (std::uint64_t trial = 0; trial < 20000; ++trial) {
    const Draw draw(pattern, 2, 1, trial);
    std::size_t cell = 0;
    for (std::size_t k = 0; k < 4; ++k) cell = 4 * cell + draw.weight(k / 2, k % 2)[0];
    ++corners[cell];
    const auto [a, b] = draw.weight(0, 1);
    const auto [c, d] = Draw(pattern, 2, 2, trial).weight(0, 1);
    ++neighbours[64 * a + 16 * b + 4 * c + d];
  }
  CHECK(unevenness(corners) < 4);
  CHECK(unevenness(neighbours) < 4);
}

TEST_CASE("sizes and thresholds fill their ranges evenly") {
  const Pattern whole({.integers = Interval{-2, 1}, .thresholds = true});
  const Pattern decimal({.digits = 1, .thresholds = true});
  std::vector<double> sizes(66);
  std::vector<double> wholes(13);
  std::vector<double> decimals(60);
  for (std::uint64_t trial = 0; trial < 5000; ++trial) {
    ++sizes.at(draw_size({5, 70}, 1, trial) - 5);
    ++wholes.at(static_cast<std::size_t>(Draw(whole, 3, 1, trial).threshold(4) + 6));
    ++decimals.at(static_cast<std::size_t>(Draw(decimal, 3, 1, trial).threshold(1) + 30));
  }
  for (const auto& counts : {sizes, wholes, decimals}) CHECK(unevenness(counts) < 4);
}

TEST_CASE("the polar form agrees with the library's sine and cosine") {
  constexpr std::int64_t size = 1'000'000'000'000;
  for (int k = -64; k <= 64; ++k) {
    const auto [re, im] = from_polar(size, Pattern::half_turn / 64 * k);
    CHECK(std::abs(static_cast<double>(re) - size * std::cos(std::numbers::pi * k / 64)) < 0.51);
    CHECK(std::abs(static_cast<double>(im) - size * std::sin(std::numbers::pi * k / 64)) < 0.51);
  }
  CHECK(from_polar(100'000'000'000'000'000, Pattern::half_turn / 4)[0] == 70'710'678'118'654'752);
}

TEST_CASE("enumeration visits every member of a family once") {
  using Case = std::pair<Family, std::uint64_t>;
  for (const auto& [family, members] :
       {Case{Family::hermitian, 81}, Case{Family::braided_skew_hermitian, 81},
        Case{Family::toeplitz, 729}, Case{Family::antisymmetric, 3}}) {
    const Ensemble ensemble{.family = family, .integers = Interval{-1, 1}};
    const FreeParameters parameters(ensemble, 2);
    CHECK(parameters.count() == members);
    const auto text = [](const Network& network) {
      std::string cells;
      for (std::size_t k = 0; k < 4; ++k) cells += to_string(network.weight(k / 2, k % 2), 1) + ",";
      return cells;
    };
    std::set<std::string> seen;
    std::vector<std::int64_t> values = parameters.values(0);
    do {
      CHECK(values == parameters.values(seen.size()));
      seen.insert(text(parameters.network(values)));
    } while (parameters.advance(values));
    CHECK(seen.size() == members);
    for (std::uint64_t trial = 0; trial < 50; ++trial) {
      CHECK(seen.contains(text(generate({ensemble, {2, 2}, 5, trial}))));
    }
  }
  CHECK(!FreeParameters({.integers = Interval{-1, 1}}, 5).count());
}

TEST_CASE("options that do not fit are refused") {
  CHECK_REFUSED(Pattern({.family = Family::hermitian, .real_part = {Mirror::symmetric}}),
                "arbitrary family");
  CHECK_REFUSED(Pattern({.phase = Mirror::symmetric}), "polar family");
  CHECK_REFUSED(Pattern({Family::braided_hermitian, Alphabet::real}), "imaginary");
  CHECK_REFUSED(Pattern({.integers = Interval{1, 2}, .diagonal = Diagonal::nonpositive}), "sign");
  CHECK_REFUSED(parse_interval("7..5", "-n"), "empty");
  CHECK_REFUSED(parse_interval("5..", "-n"), "whole number");
  CHECK_REFUSED(generate({{}, {0, 0}}), "neurons");
  CHECK_REFUSED(generate({{}, {1000, 1000}}, {.memory = 1 << 20}), "MiB");
}
