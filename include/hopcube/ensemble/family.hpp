// Ensembles: a family of weight matrices, and the ranges that its free parameters come from.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "hopcube/model/names.hpp"
#include "hopcube/model/state.hpp"

namespace hopcube {

/// `symmetric` and `antisymmetric` have real weights. `polar` is G exp(iP), entry by entry.
enum class Family {
  hermitian,
  skew_hermitian,
  braided_hermitian,
  braided_skew_hermitian,
  toeplitz,
  hermitian_toeplitz,
  symmetric,
  antisymmetric,
  arbitrary,
  polar
};

constexpr std::array<std::string_view, 10> names_of(Family) {
  return {"hermitian",         "skew-hermitian",
          "braided-hermitian", "braided-skew-hermitian",
          "toeplitz",          "hermitian-toeplitz",
          "symmetric",         "antisymmetric",
          "arbitrary",         "polar"};
}

enum class Mirror { symmetric, antisymmetric, arbitrary };
enum class Sign { positive, negative, arbitrary };

/// `zero` clears the diagonal. `nonnegative` and `nonpositive` restrict its real part.
enum class Diagonal { free, zero, nonnegative, nonpositive };

constexpr std::array<std::string_view, 3> names_of(Mirror) {
  return {"symmetric", "antisymmetric", "arbitrary"};
}
constexpr std::array<std::string_view, 3> names_of(Sign) {
  return {"positive", "negative", "arbitrary"};
}
constexpr std::array<std::string_view, 4> names_of(Diagonal) {
  return {"free", "zero", "nonnegative", "nonpositive"};
}

/// A real matrix. With a symmetry, its upper triangle has the sign (zero included) and is mirrored;
/// without one, every entry has the sign. An antisymmetric matrix has a zero diagonal.
struct PartShape {
  Mirror symmetry = Mirror::arbitrary;
  Sign sign = Sign::arbitrary;

  friend bool operator==(const PartShape&, const PartShape&) = default;
};

/// Reads "symmetric:positive", or "symmetric" for any sign.
PartShape parse_shape(std::string_view text);
std::string format_shape(const PartShape& shape);

/// The integers from `low` to `high`, both included.
struct Interval {
  std::int64_t low = 0;
  std::int64_t high = 0;

  std::uint64_t size() const { return static_cast<std::uint64_t>(high - low) + 1; }
  std::int64_t largest_magnitude() const { return high > -low ? high : -low; }
  friend bool operator==(const Interval&, const Interval&) = default;
};

/// The largest magnitude of an integer weight or threshold.
constexpr std::int64_t max_drawn_integer = 1'000'000'000'000'000'000;

/// Reads "5..70", or "5" for 5..5. `what` names the value in a refusal.
Interval parse_interval(std::string_view text, std::string_view what);
std::string format_interval(const Interval& interval);

constexpr unsigned max_digits = 17;

struct Ensemble {
  Family family = Family::arbitrary;
  /// Under real or binary states, weights and thresholds have no imaginary part.
  Alphabet alphabet = Alphabet::complex;
  /// For `arbitrary` alone.
  PartShape real_part{};
  PartShape imag_part{};
  /// For `polar` alone: G, on the nonnegative half of the weights' range, and P, on [-pi, pi].
  Mirror magnitude = Mirror::arbitrary;
  Mirror phase = Mirror::arbitrary;
  /// Integer parameters in this range, or else decimals in [-1, 1] with `digits` places.
  std::optional<Interval> integers{};
  unsigned digits = max_digits;
  Diagonal diagonal = Diagonal::free;
  /// Whether each part of the threshold is drawn, on [-bound, bound], or is zero.
  bool thresholds = false;
  /// By default, the number of neurons times the largest weight that can be drawn.
  std::optional<std::int64_t> threshold_bound{};
};

/// The family and the options that choose this ensemble, as typed on the command line.
std::string format_ensemble(const Ensemble& ensemble);

}  // namespace hopcube
