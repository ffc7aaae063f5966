#include "hopcube/ensemble/family.hpp"

#include <charconv>

#include "hopcube/model/refusal.hpp"

namespace hopcube {

PartShape parse_shape(std::string_view text) {
  const std::size_t colon = text.find(':');
  PartShape shape{from_name<Mirror>(text.substr(0, colon), "a part's symmetry")};
  if (colon != std::string_view::npos) {
    shape.sign = from_name<Sign>(text.substr(colon + 1), "a part's sign");
  }
  return shape;
}

std::string format_shape(const PartShape& shape) {
  return fmt::format("{}:{}", to_name(shape.symmetry), to_name(shape.sign));
}

Interval parse_interval(std::string_view text, std::string_view what) {
  const auto read = [&](std::string_view digits) {
    std::int64_t value = 0;
    const char* const end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data(), end, value);
    if (error != std::errc{} || stop != end || value > max_drawn_integer ||
        value < -max_drawn_integer) {
      throw Refusal("{} must be a whole number or a range such as 5..70, within 10^18, not '{}'",
                    what, text);
    }
    return value;
  };
  const std::size_t dots = text.find("..");
  const Interval interval{read(text.substr(0, dots)),
                          read(dots == std::string_view::npos ? text : text.substr(dots + 2))};
  if (interval.low > interval.high) throw Refusal("{} is the empty range {}", what, text);
  return interval;
}

std::string format_interval(const Interval& interval) {
  if (interval.low == interval.high) return std::to_string(interval.low);
  return fmt::format("{}..{}", interval.low, interval.high);
}

std::string format_ensemble(const Ensemble& ensemble) {
  const Ensemble usual;
  std::string text(to_name(ensemble.family));
  const auto add = [&](bool chosen, std::string_view option, const auto& value) {
    if (chosen) text += fmt::format(" {}{}", option, value);
  };
  add(ensemble.alphabet != usual.alphabet, "--states ", to_name(ensemble.alphabet));
  add(ensemble.real_part != usual.real_part, "--real-part ", format_shape(ensemble.real_part));
  add(ensemble.imag_part != usual.imag_part, "--imag-part ", format_shape(ensemble.imag_part));
  add(ensemble.magnitude != usual.magnitude, "--magnitude ", to_name(ensemble.magnitude));
  add(ensemble.phase != usual.phase, "--phase ", to_name(ensemble.phase));
  add(ensemble.integers.has_value(),
      "--integers=", format_interval(ensemble.integers.value_or(Interval{})));
  add(ensemble.digits != usual.digits, "--digits ", ensemble.digits);
  add(ensemble.diagonal != usual.diagonal, "--diagonal ", to_name(ensemble.diagonal));
  add(ensemble.thresholds, "--random-thresholds", "");
  add(ensemble.threshold_bound.has_value(), "--threshold-bound ",
      ensemble.threshold_bound.value_or(0));
  return text;
}

}  // namespace hopcube
