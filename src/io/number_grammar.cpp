// The one grammar for a number. Spaces may stand between any two symbols, but not inside a decimal.
//
//   number  = sum | "(" sum "," sum ")" | "Complex[" sum "," sum "]" | "complex(" sum "," sum ")"
//   sum     = term [term]                  one real and one imaginary; the second has a sign
//   term    = [sign [sign]] product ["/" decimal [["*"] unit]]
//   product = "(" sum ")" | decimal [["*"] unit] | unit [["*"] decimal]
//   decimal = digits with an optional point, then [("e" | "d" | "*^") [sign] digits]
//   unit    = "i" | "j" | "im", in either case
#include "io/number_grammar.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "hopcube/io/limits.hpp"
#include "hopcube/model/refusal.hpp"

#include "io/cells.hpp"

namespace hopcube::io {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

Integer power_of_ten(unsigned exponent) {
  static const std::vector<Integer> small = [] {
    std::vector<Integer> powers{1};
    while (powers.size() < 64) powers.push_back(powers.back() * 10U);
    return powers;
  }();
  return exponent < small.size() ? small[exponent] : pow(small[1], exponent);
}

std::string why_no_number(std::string_view text, char point) {
  if (text.empty()) return "the cell is empty; write 0 where a zero is meant";
  if (is_missing_value(text)) return quote(text) + " is not a finite number";
  if (point == ',' && is_number(text)) return quote(text) + " stands among decimal commas";
  return quote(text) + " is not a number";
}

class NumberParser {
 public:
  NumberParser(std::string_view text, char point) : rest_(text), point_(point) {}

  /// Whether the whole text fits the grammar. `value` must be zero.
  bool parse(Number& value) {
    // Accountants write (5) for -5.
    const bool in_brackets = rest_.starts_with('(') && rest_.ends_with(')');
    const Parts parts = sum(value, 0);
    return parts != no_match && rest_.empty() && !(parts == real && in_brackets);
  }

  /// If so, the value is meaningless.
  bool past_limits() const { return past_limits_; }

 private:
  /// The parts that a piece of text spells, as bits; 0 if it does not fit the grammar.
  enum Parts { no_match = 0, real = 1, imaginary = 2, both = 3 };

  void skip_spaces() {
    while (!rest_.empty() && (rest_[0] == ' ' || rest_[0] == '\n')) rest_.remove_prefix(1);
  }

  bool take(std::string_view symbol) {
    // The first character alone spares a call of memcmp for nearly every symbol that is tried.
    if (!rest_.starts_with(symbol[0])) return false;
    if (symbol.size() > 1 && !rest_.starts_with(symbol)) return false;
    rest_.remove_prefix(symbol.size());
    return true;
  }

  bool accept(std::string_view symbol) {
    skip_spaces();
    return take(symbol);
  }

  bool unit() { return accept("im") || take("i") || take("j") || take("I") || take("J"); }

  /// -1 or 1, or 0 where there is no sign.
  int sign() { return take("-") ? -1 : int{take("+")}; }

  std::string_view digits() {
    const auto* const end = std::ranges::find_if_not(rest_, is_digit);
    const std::string_view run(rest_.begin(), end);
    rest_.remove_prefix(run.size());
    return run;
  }

  std::optional<int> exponent() {
    if (!(take("e") || take("E") || take("d") || take("D") || take("*^"))) return 0;
    const bool negative = sign() < 0;
    const std::string_view run = digits();
    if (run.empty()) return std::nullopt;
    int size = 0;
    for (const char digit : run) size = std::min(size * 10 + (digit - '0'), limits::exponent + 1);
    return negative ? -size : size;
  }

  static void append_digits(Integer& value, std::string_view run) {
    while (!run.empty()) {
      const std::string_view word = run.substr(0, 19);
      std::uint64_t low = 0;
      std::uint64_t shift = 1;
      for (const char digit : word) low = low * 10 + (digit - '0'), shift *= 10;
      value *= shift;
      value += low;
      run.remove_prefix(word.size());
    }
  }

  bool at_decimal() {
    skip_spaces();
    return !rest_.empty() && (is_digit(rest_[0]) || rest_[0] == point_);
  }

  /// Sets a zero `numerator` and a `denominator` of 1 to the decimal's value.
  bool decimal(Integer& numerator, Integer& denominator) {
    skip_spaces();
    const std::string_view whole = digits();
    const bool has_point = take({&point_, 1});
    std::string_view fraction = has_point ? digits() : "";
    // "1." is a number, but "1," and ",5" are what a wrong delimiter leaves.
    const bool needs_both = has_point && point_ == ',';
    if (needs_both ? whole.empty() || fraction.empty() : whole.empty() && fraction.empty()) {
      return false;
    }
    // Mathematica marks a number's precision: 0.5`15.95.
    if (take("`")) digits(), take("."), digits();
    const std::optional<int> power = exponent();
    if (!power) return false;
    if (whole.size() + fraction.size() > limits::digits || std::abs(*power) > limits::exponent) {
      numerator = 1;
      past_limits_ = true;
      return true;
    }
    fraction = fraction.substr(0, fraction.find_last_not_of('0') + 1);
    append_digits(numerator, whole);
    append_digits(numerator, fraction);
    const int shift = *power - static_cast<int>(fraction.size());
    if (shift > 0) numerator *= power_of_ten(shift);
    if (shift < 0 && !numerator.is_zero()) denominator = power_of_ten(-shift);
    return true;
  }

  /// Takes a unit after a real value, which it makes imaginary.
  Parts trailing_unit(Number& value) {
    const bool times = accept("*");
    if (!unit()) return times ? no_match : real;
    value.numerator.re.swap(value.numerator.im);
    return imaginary;
  }

  Parts bracketed(Number& value, std::string_view close, int depth) {
    constexpr int max_depth = 4;
    Parts parts = depth < max_depth ? sum(value, depth + 1) : no_match;
    if (parts == real && point_ != ',' && accept(",")) {
      Number second;
      if (sum(second, depth + 1) != real) return no_match;
      second.numerator.re.swap(second.numerator.im);
      add(value, second);
      parts = both;
    }
    if (!accept(close)) return no_match;
    return parts == real ? trailing_unit(value) : parts;
  }

  Parts product(Number& value, int depth) {
    if (at_decimal()) {
      return decimal(value.numerator.re, value.denominator) ? trailing_unit(value) : no_match;
    }
    if (take("(") || take("complex(") || take("np.float64(") || take("np.complex128("))
      return bracketed(value, ")", depth);
    if (take("Complex[")) return bracketed(value, "]", depth);
    if (!unit()) return no_match;
    // "i 2" is two numbers.
    const bool joined = !rest_.starts_with(' ');
    if (accept("*") || (joined && at_decimal())) {
      return decimal(value.numerator.im, value.denominator) ? imaginary : no_match;
    }
    value.numerator.im = 1;
    return imaginary;
  }

  Parts term(Number& value, int depth) {
    skip_spaces();
    const int first_sign = sign();
    skip_spaces();
    // Old NumPy writes 1+-2j.
    const bool negative = first_sign < 0 || (first_sign > 0 && take("-"));
    Parts parts = product(value, depth);
    if (parts != no_match && accept("/")) {
      // Julia writes 3//8.
      take("/");
      Integer divisor;
      Integer factor = 1;
      if (!decimal(divisor, factor) || divisor.is_zero()) return no_match;
      scale(value.numerator, factor);
      value.denominator *= divisor;
      if (parts == real) parts = trailing_unit(value);
    }
    if (negative) value.numerator.re.backend().negate(), value.numerator.im.backend().negate();
    return parts;
  }

  Parts sum(Number& value, int depth) {
    const Parts first = term(value, depth);
    skip_spaces();
    if (first == no_match || !(rest_.starts_with('+') || rest_.starts_with('-'))) return first;
    Number second;
    // 1-2 is more likely a range, a date or two cells than a sum.
    if (term(second, depth) + first != both || first == both) return no_match;
    add(value, second);
    skip_spaces();
    return both;
  }

  static void add(Number& value, Number& other) {
    // Of two powers of ten, one divides the other.
    if (value.denominator < other.denominator) std::swap(value, other);
    if (value.denominator != other.denominator) {
      Integer factor;
      Integer remainder;
      divide_qr(value.denominator, other.denominator, factor, remainder);
      scale(other.numerator, remainder.is_zero() ? factor : value.denominator);
      if (!remainder.is_zero()) {
        scale(value.numerator, other.denominator);
        value.denominator *= other.denominator;
      }
    }
    value.numerator.re += other.numerator.re;
    value.numerator.im += other.numerator.im;
  }

  std::string_view rest_;
  char point_;
  bool past_limits_ = false;
};

}  // namespace

void scale(Gaussian& value, const Integer& factor) {
  if (factor == 1) return;
  if (!value.re.is_zero()) value.re *= factor;
  if (!value.im.is_zero()) value.im *= factor;
}

Number read_number(std::string_view text, char point) {
  NumberParser parser(text, point);
  Number value;
  if (!parser.parse(value)) throw Refusal("{}", why_no_number(text, point));
  if (parser.past_limits()) {
    throw Refusal("{} is past the limits of {} digits and an exponent of {}", quote(text),
                  limits::digits, limits::exponent);
  }
  return value;
}

bool is_number(std::string_view text) {
  Number with_point;
  Number with_comma;
  return NumberParser(text, '.').parse(with_point) || NumberParser(text, ',').parse(with_comma);
}

}  // namespace hopcube::io

namespace hopcube {

Number parse_number(std::string_view text) {
  return io::read_number(io::plain_symbols(std::string(text)));
}

}  // namespace hopcube
