#pragma once

#include <cstddef>
#include <string>

#include "hopcube/model/number.hpp"

namespace hopcube {

/// Writes many values over one denominator, each as `to_string` would.
class ValueWriter {
 public:
  explicit ValueWriter(const Integer& denominator);

  /// Whether every value is a plain decimal.
  bool is_decimal() const { return rest_ == 1; }

  void append(std::string& out, const Integer& numerator) const;
  void append(std::string& out, const Gaussian& numerator) const;

 private:
  Integer denominator_;
  /// The denominator without its factors 2 and 5.
  Integer rest_;
  std::size_t places_;
  Integer to_power_of_ten_;
};

}  // namespace hopcube
