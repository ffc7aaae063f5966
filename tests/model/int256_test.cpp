#include "hopcube/model/int256.hpp"

#include "support/catch.hpp"
#include "support/networks.hpp"

using namespace hopcube;

TEST_CASE("256-bit arithmetic equals unbounded arithmetic") {
  testing::Random random(1);
  // Runs of ones and zeros carry across the words.
  const auto draw = [&] {
    Integer value = Integer(1) << random() % 250;
    value -= Integer(random() % 3) << random() % 250;
    return value;
  };
  for (int trial = 0; trial < 2000; ++trial) {
    const Integer a = draw();
    const Integer b = trial % 10 == 0 ? a : draw();
    const int factor = static_cast<int>(random() % 4) - 1;
    REQUIRE(Integer(Int256(a) + Int256(b)) == a + b);
    REQUIRE(Integer(Int256(a) - Int256(b)) == a - b);
    REQUIRE(Integer(Int256(a) * factor) == a * factor);
    REQUIRE((Int256(a) < Int256(b)) == (a < b));
    REQUIRE((Int256(a) == Int256(b)) == (a == b));
  }
}

TEST_CASE("a short string marks what it rounds") {
  CHECK(to_short_string({-1234567, 100000}) == "-12.34567");
  CHECK(to_short_string({1, 3}) == "1/3");
  CHECK(to_short_string({1, Integer(1) << 56}) == "1.3877788e-17~");
  CHECK(to_short_string({Integer(1) << 60, -2}, 1) == "1.1529215e+18~-2i");
}
