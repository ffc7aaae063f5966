#include "hopcube/model/number.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "hopcube/model/value_writer.hpp"

namespace hopcube {

std::size_t magnitude_bits(const Integer& value) {
  // Read from the limbs, since `msb` would need a copy without the sign.
  const auto& limbs = value.backend();
  const auto top = limbs.limbs()[limbs.size() - 1];
  return (limbs.size() - 1) * 8 * sizeof(top) + std::bit_width(top);
}

Gaussian operator+(const Gaussian& a, const Gaussian& b) { return {a.re + b.re, a.im + b.im}; }
Gaussian operator-(const Gaussian& a, const Gaussian& b) { return {a.re - b.re, a.im - b.im}; }
Gaussian operator-(const Gaussian& a) { return {-a.re, -a.im}; }
Gaussian conj(const Gaussian& a) { return {a.re, -a.im}; }

Gaussian operator*(const Gaussian& a, const Gaussian& b) {
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

bool operator==(const Rational& a, const Rational& b) {
  return a.numerator * b.denominator == b.numerator * a.denominator;
}

bool operator<(const Rational& a, const Rational& b) {
  return a.numerator * b.denominator < b.numerator * a.denominator;
}

namespace {

/// Divides every factor 5 out of `value` and counts them.
unsigned remove_fives(Integer& value) {
  constexpr unsigned five_to_the_8th = 390625;
  unsigned count = 0;
  for (; integer_modulus(value, five_to_the_8th) == 0; count += 8) value /= five_to_the_8th;
  for (; integer_modulus(value, 5U) == 0; ++count) value /= 5U;
  return count;
}

/// Appends a value that is not negative, 18 digits to a division.
void append_digits(std::string& out, const Integer& value) {
  constexpr std::uint64_t chunk = 1'000'000'000'000'000'000;
  if (value <= std::numeric_limits<std::uint64_t>::max()) {
    const fmt::format_int digits(static_cast<std::uint64_t>(value));
    out.append(digits.data(), digits.size());
    return;
  }
  Integer high;
  Integer low;
  divide_qr(value, Integer(chunk), high, low);
  append_digits(out, high);
  out.append(fmt::format_int(chunk + static_cast<std::uint64_t>(low)).data() + 1, 18);
}

}  // namespace

ValueWriter::ValueWriter(const Integer& denominator) : denominator_(denominator) {
  const auto twos = static_cast<unsigned>(lsb(denominator));
  rest_ = denominator >> twos;
  const unsigned fives = remove_fives(rest_);
  const unsigned places = std::max(twos, fives);
  places_ = places;
  to_power_of_ten_ = pow(Integer(5), places - fives) << (places - twos);
}

void ValueWriter::append(std::string& out, const Integer& numerator) const {
  if (!is_decimal() && numerator % rest_ != 0) {
    const Integer common = gcd(numerator, denominator_);
    out += (numerator / common).str() + "/" + (denominator_ / common).str();
    return;
  }
  if (numerator.sign() < 0) out += '-';
  const std::size_t start = out.size();
  append_digits(out, (is_decimal() ? abs(numerator) : abs(numerator) / rest_) * to_power_of_ten_);
  const std::size_t digits = out.size() - start;
  if (digits <= places_) out.insert(start, places_ + 1 - digits, '0');
  out.insert(out.size() - places_, 1, '.');
  out.erase(out.find_last_not_of('0') + 1);
  if (out.back() == '.') out.pop_back();
}

void ValueWriter::append(std::string& out, const Gaussian& numerator) const {
  append(out, numerator.re);
  if (numerator.im.sign() >= 0) out += '+';
  append(out, numerator.im);
  out += 'i';
}

std::string to_string(const Rational& value) {
  std::string text;
  ValueWriter(value.denominator).append(text, value.numerator);
  return text;
}

std::string to_string(const Gaussian& numerator, const Integer& denominator) {
  std::string text;
  ValueWriter(denominator).append(text, numerator);
  return text;
}

std::string to_short_string(const Rational& value) {
  std::string exact = to_string(value);
  const double rounded = to_double(value);
  return exact.size() <= 14 || !std::isnormal(rounded) ? exact : fmt::format("{:.8g}~", rounded);
}

std::string to_short_string(const Gaussian& numerator, const Integer& denominator) {
  return to_short_string({numerator.re, denominator}) + (numerator.im < 0 ? "" : "+") +
         to_short_string({numerator.im, denominator}) + "i";
}

double to_double(const Rational& value) {
  if (value.numerator.is_zero()) return 0;
  // Either integer alone may be past the range of a double.
  const auto excess = [](const Integer& x) { return std::max(0, static_cast<int>(msb(x)) - 63); };
  const Integer size = abs(value.numerator);
  const int above = excess(size);
  const int below = excess(value.denominator);
  const double ratio =
      static_cast<double>(size >> above) / static_cast<double>(value.denominator >> below);
  return value.numerator.sign() * std::ldexp(ratio, above - below);
}

}  // namespace hopcube
