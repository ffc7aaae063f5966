#include <string>
#include <vector>

#include "hopcube/io/read.hpp"
#include "hopcube/io/write.hpp"

#include "scratch.hpp"
#include "support/catch.hpp"

namespace hopcube::testing {
namespace {

std::string spelled(std::string_view text) {
  const Number number = parse_number(text);
  return to_string(number.numerator, number.denominator);
}

Table table_in(const std::string& text, Shape shape = Shape::square,
               const ReadOptions& options = {}) {
  const Scratch scratch;
  return read_table(scratch.file("table", text), shape, options);
}

using Names = std::vector<std::string>;
using Pairs = std::vector<std::pair<std::string, std::string>>;

TEST_CASE("a number means what was typed") {
  for (const auto& [text, value] :
       Pairs{{"010", "10+0i"},
             {"+.5", "0.5+0i"},
             {"5.", "5+0i"},
             {"-0", "0+0i"},
             {"1.5D-02", "0.015+0i"},
             {"1.5`16.*^3", "1500+0i"},
             {"-i", "0-1i"},
             {"2J+1", "1+2i"},
             {"(1.0e+00+-2.0e+00j)", "1-2i"},
             {"1.0 + 2.0im", "1+2i"},
             {"(1, -2)", "1-2i"},
             {"1-j0.5", "1-0.5i"},
             {"1/3+2/7i", "1/3+2/7i"},
             {"1//2 - 3//8*im", "0.5-0.375i"},
             {"-9/8 - (19*I)/8", "-1.125-2.375i"},
             {"(1 + I)/2", "0.5+0.5i"},
             {"Complex[1, 2]", "1+2i"},
             {"np.complex128(1+2j)", "1+2i"},
             {"\u22121 \u2212 2\U0001D456", "-1-2i"},
             {"10000000000000000000001e-1", "1000000000000000000000.1+0i"}}) {
    CAPTURE(text);
    CHECK(spelled(text) == value);
  }
}

TEST_CASE("other text is no number") {
  for (const char* text : {"-",     ".",   "e5",     "1e",    "1 2",
                           "1-2",   "i+i", "1+2i+3", "--1",   "1/0",
                           "(5)",   "5%",  "1,5",    "0x10",  "1.2.3",
                           "(1+2j", "2*3", "i 2",    "1/2/3", "((((((1+i))))))"}) {
    CAPTURE(text);
    CHECK_REFUSED(parse_number(text), "is not a number");
  }
  CHECK_REFUSED(parse_number("-Inf"), "not a finite number");
  CHECK_REFUSED(parse_number("1e-1001"), "past the limits");
  CHECK_REFUSED(parse_number(std::string(2001, '1')), "past the limits");
  CHECK(parse_number("1e1000").numerator.re == pow(Integer(10), 1000));
}

TEST_CASE("one table in many layouts") {
  const Matrix expected(2, 2, {{3, 0}, {0, -2}, {6, 4}, {8, 0}}, 2);
  const char* const sparse =
      "# name: M\n# type: sparse complex matrix\n# nnz: 4\n# rows: 2\n# columns: 2\n"
      "1 1 1.5\n2 1 (3,2)\n1 2 (0,-1)\n2 2 4\n";
  const char* const by_columns =
      "# name: M\n# type: complex matrix\n# ndims: 2\n 2 2\n 1.5\n (3,2)\n (0,-1)\n 4\n";
  const char* const repeated =
      "%%MatrixMarket matrix coordinate complex general\n2 2 5\n"
      "1 1 1 0\n1 2 0 -1\n2 1 3 2\n2 2 4 0\n1 1 .5 0";
  for (const char* text :
       {"1.5,-i\r3+2i,4",
        "1.5,-i,\n3+2i,4,\n,,\n",
        ",,\n,1.5,-i\n,3+2i,4\n",
        "1.5 -i\n3 + 2i 4",
        "1.5,\t-i\n3+2i,\t4",
        "1.5\t-i\n3+2i  4",
        "sep=;\n1,5;-i\n3+2i;4",
        "\"1,5\",-i\n3+2i,4",
        "1,5 -i\n3+2i 4",
        "Run 3 of 7\n\n1.5 -i\n3+2i 4\nSource: our own fit",
        "Weights,,\nDate:,2024-01-01,12\n1.5,-i,\n3+2i,4,\n",
        "# a\n% b\n1.5,-i # first\n// c\n3+2i,4",
        ",1,2\n1,1.5,-i\n2,3+2i,4",
        "neuron,0,1\n0,1.5,-i\n1,3+2i,4",
        "     [,1] [,2]\n[1,] 1.5+0i 0-1i\n[2,] 3+ 2i 4+0i",
        "2\u00D72 Matrix{ComplexF64}:\n 1.5+0.0im  0.0-1.0im\n 3.0+2.0im  4.0+0.0im",
        "M =\n\n  1.5 + 0i  0 - 1i\n  3 + 2i  4 + 0i\n",
        "M = [1.5, ...\n -i; % first\n 3+2i, 4];",
        "[1.5 -i\n 3+2i 4]",
        "[1.5, -i]\n[3+2i, 4]",
        "W = np.array([[1.5,\n -1j], [3+2j, 4],], dtype=np.complex64)",
        "Complex{Float64}[1.5 -im; 3 + 2im 4]",
        "[[\"1.5\", \"-i\"], [\"3+2i\", 4]]",
        sparse,
        by_columns,
        repeated}) {
    CAPTURE(text);
    const Table table = table_in(text);
    CHECK(table.matrix == expected);
    CHECK(table.names.empty());
  }
  CHECK(table_in("# name: M\n# type: diagonal matrix\n# rows: 2\n# columns: 2\n1\n2\n").matrix ==
        table_in("1 0\n0 2").matrix);
}

TEST_CASE("labels become names") {
  for (const char* text :
       {"a,i\n1,2\n3,4", "a,1,2\ni,3,4", "Title\n,a,i\na,1,2\ni,3,4", "to\\from;a;i\na;1;2\ni;3;4",
        "a i\na 1 2\ni 3 4", ",a,i\n0,1,2\n1,3,4", ",0,1\na,1,2\ni,3,4",
        "|   | a | i |\n|---|--:|--:|\n| a | 1 | 2 |\n| i | 3 | 4 |"}) {
    CAPTURE(text);
    const Table table = table_in(text);
    CHECK(table.matrix == table_in("1,2\n3,4").matrix);
    CHECK(table.names == Names{"a", "i"});
  }
  CHECK(table_in(",10,20\n10,1,2\n20,3,4", Shape::square, {.labels = Labels::both}).names ==
        Names{"10", "20"});
  CHECK(table_in("gene,T\na,1\nb,2", Shape::vector).names == Names{"a", "b"});
  CHECK(table_in("7,9\n1,2\n3,4", Shape::square, {.labels = Labels::header}).names ==
        Names{"7", "9"});
  CHECK(table_in("0,1,2\n1,3,4", Shape::square, {.labels = Labels::index}).matrix.columns() == 2);
  CHECK(table_in("0,1,2\n1,3,4\n2,5,6", Shape::square, {.labels = Labels::both}).matrix.rows() ==
        2);
}

TEST_CASE("numbers are not mistaken for labels") {
  CHECK(table_in("0,1,2\n1,0,3\n2,3,0").matrix.rows() == 3);
  CHECK(table_in("i,-i\ni,1").matrix.rows() == 2);
  CHECK(table_in("Two patterns\n0 1 1\n1 0 1", Shape::rows).matrix.columns() == 3);
  CHECK(table_in("a,0,1\nb,1,0", Shape::rows).matrix.rows() == 2);
}

TEST_CASE("every skipped line is reported") {
  Names notes;
  table_in("Scaled by 10\n1,2\n3,4\n", Shape::square,
           {.on_note = [&](const std::string& note) { notes.push_back(note); }});
  REQUIRE(notes.size() == 1);
  CHECK(notes[0].ends_with("skipped line 1, which is text: 'Scaled by 10'"));
}

TEST_CASE("a wrong or ambiguous table is refused with the place and the cause") {
  const std::string market = "%%MatrixMarket matrix coordinate real symmetric\n";
  for (const auto& bad :
       Pairs{{"", "no numbers"},
             {"1,2\n\n3", "ragged: row 2 (line 3) has 1 cell"},
             {"1,2\n3,4\n5,6", "not 3 x 2"},
             {"1,,3\n4,5,6\n7,8,9", "row 1, column 2 (line 1): the cell is empty"},
             {",5\n6,7", "row 1, column 1"},
             {"1,2\n3,", "row 2, column 2"},
             {",1\n1,0", "row 1, column 1"},
             {",5,7\n5,0,1\n7,1,0", "--labels both"},
             {"a,b,c\n1,2,\n3,4,", "row 1, column 3"},
             {"a,b,c\n1,2,x\n3,4,y", "'x' is not a number"},
             {"TRUE,FALSE\nFALSE,TRUE", "no numbers"},
             {"nan,nan\n1,2", "row 1, column 1 (line 1): 'nan'"},
             {"a,NA,NA\nb,1,2", "'NA'"},
             {"1,2\n#DIV/0!,3\n4,5", "row 2, column 1"},
             {"1,2\nO,4", "'O' is not a number"},
             {"O,2\n3,4", "'O' is not a number"},
             {"1.0e+03 *\n1 2\n3 4", "'*'"},
             {"1,234\t5\n6\t7", "decimals or thousands"},
             {"1,5;2.5\n3;4", "among decimal commas"},
             {",a,b\nb,1,2\na,3,4", "different orders"},
             {",a,b\n1,1,2\n0,3,4", "out of order"},
             {"[1 2; 3 4]'", "not evaluated"},
             {"[1 2; 3 4]/3", "not evaluated"},
             {"M = 2*[1 2; 3 4]", "starts with 'M'"},
             {"[[1,2] [3,4]]", "not part of a plain matrix"},
             {"[[1,2],[3,4]", "not closed"},
             {"[[1, ..., 2], [3, ..., 4]]", "'...'"},
             {"M = [1]\nM = [2]", "choose one"},
             {"1,2\n3,\xe9", "line 2 is not UTF-8"},
             {market + "2 2 1\n0 1 5", "line 3: row 0, column 1 is outside"},
             {market + "2 2 2\n2 1 5\n1 2 5", "one triangle"},
             {market + "2 2 1\n1 1 5\n2 2 5", "more than the 1"},
             {"# name: M\n# type: matrix\n# rows: 3\n# columns: 2\n1 2\n3 4", "declares 3"}}) {
    CAPTURE(bad.first);
    CHECK_REFUSED(table_in(bad.first), bad.second);
  }
}

TEST_CASE("a threshold is checked against its weights") {
  const Scratch scratch;
  const auto network = [&](const char* weights, const char* threshold, bool decimal_comma = false) {
    return read_network({.weights = scratch.file("w", weights),
                         .threshold = scratch.file("t", threshold),
                         .options = {.decimal_comma = decimal_comma}});
  };
  const Matrix halves(2, 1, {{1, 0}, {3, 0}}, 2);
  CHECK(network("1 2\n3 4", "[0.5,\n 1.5]").threshold_matrix() == halves);
  CHECK(network("0,5;2\n3;4", "0,5\n1,5").threshold_matrix() == halves);
  CHECK(network("0,5;2\n3;4", "0.5,1.5").threshold_matrix() == halves);
  CHECK(network("1 2\n3 4", "0,5\n1,5", true).threshold_matrix() == halves);
  CHECK_REFUSED(network("1 2\n3 4", "0,5\n1,5"), "--decimal-comma");
  CHECK_REFUSED(network("1 2\n3 4", "1 2 3"), "length 3, but there are 2 neurons");
  CHECK_REFUSED(network("a b\n1 2\n3 4", "b,1\na,2"), "different orders");
}

}  // namespace
}  // namespace hopcube::testing
