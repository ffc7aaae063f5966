#include "hopcube/kernel/image_sieve.hpp"

#include <algorithm>
#include <vector>

#include "support/networks.hpp"
#include "support/simd_targets.hpp"

using namespace hopcube;
using testing::Weights;

namespace {

/// A sum that tells any two lists of places apart, in whatever order, but for a chance of 2^-60.
struct Digest {
  std::uint64_t count = 0;
  std::uint64_t sum = 0;

  void add(std::uint64_t place) {
    ++count;
    sum += scramble(scramble(place + 1, 40), 64);
  }
  friend bool operator==(const Digest&, const Digest&) = default;
};

Digest sifted(const ImageSieve& sieve, Window window, std::size_t tile) {
  Digest digest;
  sieve.sift(window, tile, *ImageSieve::make_scratch(), [&](auto places) {
    for (const std::uint32_t place : places) {
      if (place != window.size()) digest.add(place);
    }
  });
  return digest;
}

Digest stepped(const ImageSieve& sieve, const Stepper& stepper, Window window, std::size_t tile) {
  Digest digest;
  std::vector<StateIndex> states(std::size_t{1} << (stepper.parts() - sieve.low_bits()));
  StateIndex* const data = states.data();
  const std::size_t size = states.size();
  const std::size_t shift = sieve.low_bits();
  for (const std::uint32_t low : sieve.low_halves(tile)) {
    for (StateIndex high = 0; high < size; ++high) data[high] = high << shift | low;
    stepper.step(states);
    for (std::size_t k = 0; k < size; ++k) {
      if ((data[k] ^ window.first) >> window.bits == 0) digest.add(data[k] ^ window.first);
    }
  }
  return digest;
}

/// Checks a tile in a window that is sure to get one of its states.
void check_tile(const ImageSieve& sieve, const Stepper& stepper, std::size_t tile,
                testing::Random& random) {
  const std::size_t parts = stepper.parts();
  const std::size_t bits = ImageSieve::narrowest_window(parts) + random() % 4;
  const StateIndex high = scramble(random(), parts - sieve.low_bits());
  const StateIndex image = stepper.step(high << sieve.low_bits() | sieve.low_halves(tile).front());
  const Window window{image >> bits << bits, bits};
  const Digest expected = stepped(sieve, stepper, window, tile);
  REQUIRE(expected.count > 0);
  testing::on_each_simd_target([&] { CHECK(sifted(sieve, window, tile) == expected); });
}

}  // namespace

TEST_CASE("the sieve finds exactly the updates in a window") {
  for (std::uint64_t seed = 0; seed < testing::seeds(3 * testing::weight_kinds); ++seed) {
    INFO("seed " << seed);
    testing::Random random(seed);
    const auto weights = static_cast<Weights>(seed % testing::weight_kinds);
    const auto alphabet = static_cast<Alphabet>(seed % 3);
    const std::size_t parts = 16 + random() % (weights == Weights::astronomical ? 3 : 8);
    const Network network = testing::random_network(random, parts / parts_per_neuron(alphabet),
                                                    alphabet, weights, seed % 2 == 0);
    const Rule rule = testing::random_rule(random, Mode::parallel, network.neurons());
    const ImageSieve sieve(network, rule, {});
    check_tile(sieve, Stepper(network, rule), random() % sieve.tiles(), random);

    std::vector<std::uint32_t> lows;
    for (std::size_t tile = 0; tile < sieve.tiles(); ++tile) {
      lows.insert(lows.end(), sieve.low_halves(tile).begin(), sieve.low_halves(tile).end());
    }
    std::ranges::sort(lows);
    CHECK(lows.size() == std::size_t{1} << sieve.low_bits());
    CHECK(std::ranges::adjacent_find(lows) == lows.end());
  }
}

TEST_CASE("the sieve is exact with the widest whole ranks, and with ranks that lose bits") {
  for (const std::size_t parts : {31, 33}) {
    INFO(parts << " parts");
    testing::Random random(parts);
    const Network network =
        testing::random_network(random, parts, Alphabet::real, Weights::five_digits, true);
    const ImageSieve sieve(network, {}, {});
    std::size_t small = 0;
    while (sieve.low_halves(small).size() > 24) ++small;
    check_tile(sieve, Stepper(network, {}), small, random);
  }
}

TEST_CASE("the sieve keeps the states whose outcome turns at the edge of a cell") {
  constexpr std::size_t parts = 20;
  // Every field is the low half as a number, and the threshold lies just beside its median.
  std::vector<long long> row(parts);
  for (std::size_t j = 0; j < parts / 2; ++j) row[j] = 1 << j;
  const std::size_t bits = ImageSieve::widest_window(parts);
  for (const long long threshold : {-4, 4}) {
    const Network network(testing::real_matrix({parts, row}),
                          testing::real_matrix({parts, {threshold}}), Alphabet::real);
    const ImageSieve sieve(network, {}, {});
    const Stepper stepper(network, {});
    const StateIndex image = threshold < 0 ? (1 << parts) - 1 : 0;
    const Window window{image >> bits << bits, bits};
    for (std::size_t tile = 0; tile < sieve.tiles(); ++tile) {
      CHECK(sifted(sieve, window, tile) == stepped(sieve, stepper, window, tile));
    }
  }
}
