// Seeded networks. A free parameter is its range's point at an 80-bit fraction. The first 16 bits
// are half of mix32(row key + column key), which SIMD code makes a vector at a time; the other 64
// are needed only for a field near zero. So an experiment need not draw most digits of most weights
// and still runs exactly the network that `generate` prints.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "hopcube/ensemble/pattern.hpp"
#include "hopcube/ensemble/random.hpp"
#include "hopcube/kernel/packed_state.hpp"
#include "hopcube/model/network.hpp"
#include "hopcube/runtime/resources.hpp"

namespace hopcube {

/// One trial of an ensemble, computed on demand. Values are over the pattern's denominator.
class Draw {
 public:
  /// `pattern` must outlive the draw.
  Draw(const Pattern& pattern, std::size_t neurons, std::uint64_t seed, std::uint64_t trial);

  const Pattern& pattern() const { return pattern_; }
  std::size_t neurons() const { return neurons_; }

  /// The real and imaginary part.
  std::array<std::int64_t, 2> weight(std::size_t row, std::size_t column) const;
  /// For a part as state.hpp numbers them.
  Int128 threshold(std::size_t part) const;

  /// The keys behind the leading bits: component 0 takes the low half of the mixed sum.
  std::uint64_t row_keys() const { return row_keys_; }
  std::uint64_t column_keys() const { return column_keys_; }

  Network network() const;

 private:
  std::int64_t value(const Source& source) const;

  const Pattern& pattern_;
  std::size_t neurons_;
  std::int64_t threshold_bound_;
  std::uint64_t row_keys_;
  std::uint64_t column_keys_;
  RandomStream trailing_bits_;
  RandomStream thresholds_;
};

/// Refuses a range of sizes that does not lie within 1..16000.
void check_sizes(const Interval& neurons);

/// A trial's number of neurons, uniform on the range.
std::size_t draw_size(const Interval& neurons, std::uint64_t seed, std::uint64_t trial);

/// A trial's starting state, uniform on all states.
void draw_state(std::size_t neurons, Alphabet alphabet, std::uint64_t seed, std::uint64_t trial,
                PackedState& state);

struct GenerateOptions {
  Ensemble ensemble{};
  /// One size, or a range to draw it from.
  Interval neurons{};
  std::uint64_t seed = 0;
  std::uint64_t trial = 0;
};

/// The network that an experiment with the same options runs in this trial.
Network generate(const GenerateOptions& options, const Resources& resources = {});

}  // namespace hopcube
