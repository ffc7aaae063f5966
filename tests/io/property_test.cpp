#include <array>
#include <filesystem>
#include <set>

#include "hopcube/io/files.hpp"

#include "read_any.hpp"
#include "support/catch.hpp"
#include "support/networks.hpp"

namespace hopcube::testing {
namespace {

/// A cell in one of six programs' styles.
std::string styled(const Gaussian& entry, const Integer& denominator, std::size_t style) {
  const std::string re = to_string(Rational{entry.re, denominator});
  const std::string im = to_string(Rational{abs(entry.im), denominator});
  const char* const sign = entry.im < 0 ? "-" : "+";
  constexpr std::array<std::string_view, 6> styles{"{}{}{}i",        "({}{}{}j)", "{} {} {}im",
                                                   "\"{} {} {}*I\"", "({},{}{})", "{}{}j{}"};
  return fmt::format(fmt::runtime(styles[style]), re, sign, im);
}

std::string random_spelling(Random& random, const Matrix& matrix) {
  const char delimiter = ",;\t |"[random() % 5];
  const char* const newline = std::array{"\n", "\r\n", "\n\n", "\n# note\n"}[random() % 4];
  const std::size_t style = random() % 6;
  const bool header = random() % 2 == 0;
  const bool index = random() % 2 == 0;
  std::string text = std::array{"", "\uFEFF", "Weights\n"}[random() % 3];
  for (std::size_t k = index ? 0 : 1; header && k <= matrix.columns(); ++k) {
    text += fmt::format("n{}{}", k, k < matrix.columns() ? std::string{delimiter} : newline);
  }
  for (std::size_t row = 0; row < matrix.rows(); ++row) {
    if (index) text += fmt::format("n{}{}", row + 1, delimiter);
    for (std::size_t column = 0; column < matrix.columns(); ++column) {
      text += styled(matrix(row, column), matrix.denominator(), style);
      text += column + 1 < matrix.columns() ? std::string{delimiter} : newline;
    }
  }
  return text;
}

TEST_CASE("a random matrix in a random spelling reads back exactly") {
  Random random(1);
  for (int trial = 0; trial < 1000; ++trial) {
    const Matrix matrix = random_network(random, 6).weight_matrix();
    const std::string text = random_spelling(random, matrix);
    CAPTURE(text);
    REQUIRE(first_matrix(text, {}) == matrix);
  }
}

TEST_CASE("a table of numbers alone never loses a row or a column to labels") {
  Random random(3);
  for (int trial = 0; trial < 3000; ++trial) {
    const std::size_t rows = 1 + random() % 3;
    const std::size_t columns = 1 + random() % 3;
    const char delimiter = ",;\t "[random() % 4];
    std::string text;
    std::vector<Number> cells;
    while (cells.size() < rows * columns) {
      const char* const cell = std::array{"0", "1", "2", "i", "-i", "j2"}[random() % 6];
      cells.push_back(parse_number(cell));
      text += fmt::format("{}{}", cell, cells.size() % columns == 0 ? '\n' : delimiter);
    }
    CAPTURE(text);
    REQUIRE(first_matrix(text, {static_cast<Shape>(trial % 3)}) == to_matrix(rows, columns, cells));
  }
}

TEST_CASE("a damaged file is refused or read consistently") {
  Random random(2);
  const std::filesystem::directory_iterator folder(HOPCUBE_SOURCE_DIR "/tests/data/spellings");
  for (const std::filesystem::path& path :
       std::set<std::filesystem::path>(begin(folder), end(folder))) {
    const std::string original = read_bytes(path);
    for (int trial = 0; trial < 40; ++trial) {
      std::string bytes = original;
      const std::size_t at = random() % bytes.size();
      const std::size_t removed = random() % 3;
      bytes.replace(at, removed, 1, original[random() % original.size()]);
      if (trial % 8 == 0) bytes.resize(at);
      CAPTURE(path, trial);
      REQUIRE(is_refused_or_round_trips(bytes, {static_cast<Shape>(trial % 3)}));
    }
  }
}

TEST_CASE("a raw array may have any strides") {
  const std::array<double, 4> values{0.5, -1, 2, 0.25};
  const RawArray reversed{&values[3], "=f8", 2, 2, -8, -16};
  CHECK(to_matrix(reversed) == real_matrix({{1, -4}, {8, 2}}, 4));
}

}  // namespace
}  // namespace hopcube::testing
