// Exact numbers. A matrix holds Gaussian integers over one denominator, so its arithmetic needs no
// gcd, and values of up to 128 bits need no allocation.
#pragma once

#include <cstddef>
#include <string>

#include <boost/multiprecision/cpp_int.hpp>

namespace hopcube {

/// Never apply ++ or >> to a negative one: Boost 1.74 drops the sign of such as -(2^64 + 1).
using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;

__extension__ using Int128 = __int128;
__extension__ using UInt128 = unsigned __int128;

/// The bits of the absolute value; 0 for 0.
std::size_t magnitude_bits(const Integer& value);

/// A complex number with integer parts.
struct Gaussian {
  Integer re;
  Integer im;

  bool is_zero() const { return re.is_zero() && im.is_zero(); }
  friend bool operator==(const Gaussian&, const Gaussian&) = default;
};

Gaussian operator+(const Gaussian& a, const Gaussian& b);
Gaussian operator-(const Gaussian& a, const Gaussian& b);
Gaussian operator-(const Gaussian& a);
Gaussian operator*(const Gaussian& a, const Gaussian& b);
Gaussian conj(const Gaussian& a);

/// A fraction with a positive denominator, not necessarily in lowest terms.
struct Rational {
  Integer numerator;
  Integer denominator = 1;

  friend bool operator==(const Rational& a, const Rational& b);
  friend bool operator<(const Rational& a, const Rational& b);
};

/// The exact value: a plain decimal where one exists ("-2.4"), otherwise "p/q" in lowest terms.
std::string to_string(const Rational& value);

/// The exact value of `numerator / denominator` as "a+bi", both parts always written.
std::string to_string(const Gaussian& numerator, const Integer& denominator);

/// The same for a screen: a part that would take over 14 characters is cut to 8 digits and marked
/// with "~".
std::string to_short_string(const Rational& value);
std::string to_short_string(const Gaussian& numerator, const Integer& denominator);

/// The value to about 16 digits, for plots and summaries. Never used to decide anything.
double to_double(const Rational& value);

}  // namespace hopcube
