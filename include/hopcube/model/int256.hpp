#pragma once

#include <cstdint>

#include "hopcube/model/number.hpp"

namespace hopcube {

/// For sums just past 128 bits, as when a float such as cos(pi / 2) = 6e-17 stands beside a 1. In
/// two's complement it adds some twenty times faster than an `Integer` or Boost's own int256_t,
/// which keep a sign and a magnitude. The caller rules out overflow.
class Int256 {
 public:
  Int256() = default;
  Int256(std::int64_t value) : Int256(static_cast<UInt128>(value), value < 0 ? -1 : 0) {}

  explicit Int256(const Integer& value)
      : Int256(static_cast<UInt128>(abs(value) & Integer(~UInt128{0})),
               static_cast<UInt128>(abs(value) >> 128)) {
    if (value.sign() < 0) *this = -*this;
  }

  explicit operator Integer() const {
    if (*this < 0) return -Integer(-*this);
    return Integer(high_) << 128 | Integer(low_);
  }

  Int256& operator+=(const Int256& other) {
    const UInt128 low = low_ + other.low_;
    return *this = {low, high_ + other.high_ + (low < low_ ? 1 : 0)};
  }
  Int256& operator-=(const Int256& other) {
    return *this = {low_ - other.low_, high_ - other.high_ - (low_ < other.low_ ? 1 : 0)};
  }
  /// Requires a factor from -1 to 2: the value of a part, or the difference of two.
  Int256& operator*=(int factor) {
    if (factor == 2) return *this += *this;
    const auto kept = static_cast<UInt128>(-Int128{factor & 1});
    const auto flipped = static_cast<UInt128>(Int128{factor >> 1});
    *this = {(low_ & kept) ^ flipped, (high_ & kept) ^ flipped};
    return *this -= factor >> 1;
  }

  friend Int256 operator+(Int256 a, const Int256& b) { return a += b; }
  friend Int256 operator-(Int256 a, const Int256& b) { return a -= b; }
  friend Int256 operator-(const Int256& a) { return 0 - a; }
  friend Int256 operator*(Int256 a, int factor) { return a *= factor; }

  friend bool operator==(const Int256&, const Int256&) = default;
  friend bool operator<(const Int256& a, const Int256& b) { return (a - b).high_ >> 127 != 0; }
  friend bool operator>(const Int256& a, const Int256& b) { return b < a; }

 private:
  Int256(UInt128 low, UInt128 high) : low_(low), high_(high) {}

  UInt128 low_;
  UInt128 high_;
};

}  // namespace hopcube
