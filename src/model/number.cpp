#include "hopcube/model/number.hpp"

#include <algorithm>
#include <cmath>

namespace hopcube {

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

/// `scaled / 10^places`, without trailing zeros.
std::string place_point(const Integer& scaled, std::size_t places) {
  std::string digits = abs(scaled).str();
  if (digits.size() <= places) digits.insert(0, places + 1 - digits.size(), '0');
  digits.insert(digits.size() - places, 1, '.');
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.back() == '.') digits.pop_back();
  return scaled < 0 ? "-" + digits : digits;
}

}  // namespace

std::string to_string(const Rational& value) {
  const auto& [numerator, denominator] = value;
  const auto twos = static_cast<unsigned>(lsb(denominator));
  Integer rest = denominator >> twos;
  const unsigned fives = remove_fives(rest);
  if (rest != 1 && numerator % rest != 0) {
    const Integer common = gcd(numerator, denominator);
    return (numerator / common).str() + "/" + (denominator / common).str();
  }
  const unsigned places = std::max(twos, fives);
  const Integer to_power_of_ten = pow(Integer(5), places - fives) << (places - twos);
  return place_point(numerator / rest * to_power_of_ten, places);
}

std::string to_string(const Gaussian& numerator, const Integer& denominator) {
  return to_string(Rational{numerator.re, denominator}) + (numerator.im < 0 ? "" : "+") +
         to_string(Rational{numerator.im, denominator}) + "i";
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
