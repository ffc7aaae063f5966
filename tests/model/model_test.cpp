#include "hopcube/model/structure.hpp"

#include "support/catch.hpp"
#include "support/networks.hpp"

using namespace hopcube;
using testing::real_matrix;

TEST_CASE("a rational prints as a decimal where it has one") {
  CHECK(to_string(Rational{-24, 10}) == "-2.4");
  CHECK(to_string(Rational{0, 70}) == "0");
  CHECK(to_string(Rational{1000, 10}) == "100");
  CHECK(to_string(Rational{100, 1}) == "100");
  CHECK(to_string(Rational{3, 48}) == "0.0625");
  CHECK(to_string(Rational{-4, 6}) == "-2/3");
  CHECK(to_string(Rational{1, pow(Integer(10), 20)}) == "0.00000000000000000001");
  CHECK(to_string(Gaussian{4, -3}, 8) == "0.5-0.375i");
}

TEST_CASE("a ratio of integers past the range of a double still converts") {
  const Integer huge = pow(Integer(10), 400);
  CHECK(to_double({-3 * huge, 4 * huge}) == -0.75);
}

TEST_CASE("matrices are equal by value") {
  CHECK(real_matrix({{2, 4}}, 6) == real_matrix({{1, 2}}, 3));
  CHECK(real_matrix({{0, 0}}, 6) == real_matrix({{0, 0}}));
  CHECK_FALSE(real_matrix({{1, 2}}) == real_matrix({{1}, {2}}));
}

TEST_CASE("a state's index has neuron 1's real part lowest") {
  CHECK(format_state(to_state(0b010011, 6), Alphabet::complex) == "[1+i -1-i 1-i]");
  CHECK(format_state(to_state(0b011, 3), Alphabet::real) == "[1 1 -1]");
  CHECK(format_state(to_state(0b011, 3), Alphabet::binary) == "[1 1 0]");
  CHECK(to_index(parse_state("[1+i -1-i 1-i]", Alphabet::complex, 3)) == 0b010011);
  CHECK(to_index(parse_state("+1+1j, -1-1j, 1-j", Alphabet::complex, 3)) == 0b010011);
  CHECK_REFUSED(parse_state("[1 0]", Alphabet::real, 2), "neuron 2");
  CHECK_REFUSED(parse_state("[1 1]", Alphabet::real, 3), "has 2 neurons");
}

TEST_CASE("a network checks its shapes") {
  const Matrix square = real_matrix({{0, 1}, {1, 0}});
  CHECK_REFUSED(Network(real_matrix({{1, 2}})), "1 x 2");
  CHECK_REFUSED(Network(square, real_matrix({{1, 2, 3}})), "2 values");
  CHECK_REFUSED(Network(Matrix(1, 1, {{1, 2}}), {}, Alphabet::real), "1+2i");
  const Network network(real_matrix({{1}}, 2), real_matrix({{1}}, 3));
  CHECK(network.denominator() == 6);
  CHECK(network.weight(0, 0).re == 3);
  CHECK(network.threshold(0).re == 2);
}

TEST_CASE("an order names each neuron once") {
  CHECK(parse_order("1+2, 4,3") == Order{{0, 1}, {3}, {2}});
  CHECK(format_order(parse_order("1+2,4,3")) == "1+2,4,3");
  for (const char* text : {"", "0,1", "1,,2", "1,", "1 2", "-1", "a"}) {
    CHECK_REFUSED(parse_order(text), "not an order");
  }
  const auto blocks = [](const char* text, Mode mode = Mode::serial) {
    return Rule{.mode = mode, .order = parse_order(text)}.blocks(3);
  };
  CHECK_REFUSED(blocks("1,2"), "leaves out neuron 3");
  CHECK_REFUSED(blocks("1,2,2"), "neuron 2 twice");
  CHECK_REFUSED(blocks("1,2,4"), "only 3");
  CHECK_REFUSED(blocks("1,2,3", Mode::parallel), "--mode serial");
}

TEST_CASE("structures are recognised exactly") {
  using enum Structure;
  const auto structures = [](const std::vector<Gaussian>& entries) {
    return structures_of(Network(Matrix(2, 2, entries)));
  };
  CHECK(structures({{1, 0}, {2, 3}, {2, -3}, {4, 0}}) == std::vector{hermitian});
  CHECK(structures({{0, 1}, {2, 3}, {-2, 3}, {0, 1}}) == std::vector{skew_hermitian, toeplitz});
  CHECK(structures({{1, 1}, {2, 3}, {3, 2}, {4, 4}}) == std::vector{braided_hermitian});
  CHECK(structures({{1, -1}, {2, 3}, {-3, -2}, {0, 0}}) == std::vector{braided_skew_hermitian});
  CHECK(structures({{1, 1}, {2, 3}, {2, -3}, {4, 0}}).empty());
}
