#include "hopcube/ensemble/draw.hpp"

#include <utility>
#include <vector>

#include "hopcube/kernel/leading_bits.hpp"
#include "hopcube/model/refusal.hpp"

#include "ensemble/assemble.hpp"
#include "ensemble/polar.hpp"

namespace hopcube {

Draw::Draw(const Pattern& pattern, std::size_t neurons, std::uint64_t seed, std::uint64_t trial)
    : pattern_(pattern),
      neurons_(neurons),
      threshold_bound_(pattern.threshold_bound(neurons)),
      row_keys_(RandomStream(seed, trial, Purpose::leading_bits).at(0)),
      column_keys_(RandomStream(seed, trial, Purpose::leading_bits).at(1)),
      trailing_bits_(seed, trial, Purpose::trailing_bits),
      thresholds_(seed, trial, Purpose::thresholds) {}

inline std::int64_t Draw::value(const Source& source) const {
  const std::uint32_t word =
      mix32(line_key(row_keys_, source.row) + line_key(column_keys_, source.column));
  const std::uint64_t leading = word >> (16 * source.component) & 0xffff;
  const std::uint64_t trailing =
      trailing_bits_.at(source.row << 32 | source.column << 1 | source.component);
  const std::uint64_t size = source.range.size();
  const UInt128 offset = (UInt128{leading} * size + (UInt128{trailing} * size >> 64)) >> 16;
  return source.sign * (source.range.low + static_cast<std::int64_t>(offset));
}

std::array<std::int64_t, 2> Draw::weight(std::size_t row, std::size_t column) const {
  const std::int64_t first = value(pattern_.source(row, column, 0));
  const std::int64_t second = value(pattern_.source(row, column, 1));
  if (!pattern_.polar()) return {first, second};
  const auto [re, im] = from_polar(first, second);
  const Diagonal diagonal = row == column ? pattern_.ensemble().diagonal : Diagonal::free;
  const bool wrong_side = (diagonal == Diagonal::nonnegative && re < 0) ||
                          (diagonal == Diagonal::nonpositive && re > 0);
  return {wrong_side ? -re : re, im};
}

Int128 Draw::threshold(std::size_t part) const {
  if (threshold_bound_ == 0) return 0;
  // The whole number and the decimals are drawn apart, since together they can pass 64 bits.
  const auto denominator = static_cast<std::uint64_t>(pattern_.denominator());
  const auto wholes = static_cast<std::uint64_t>(2 * threshold_bound_) + (denominator == 1 ? 1 : 0);
  return (Int128{thresholds_.below(wholes, 2 * part)} - threshold_bound_) * denominator +
         thresholds_.below(denominator, 2 * part + 1);
}

Network Draw::network() const {
  return assemble_network(
      pattern_, neurons_, [&](std::size_t i, std::size_t j) { return weight(i, j); },
      [&](std::size_t part) { return threshold(part); });
}

void check_sizes(const Interval& neurons) {
  constexpr std::int64_t max_drawn_neurons = RoundedNetwork::max_neurons;
  if (neurons.low < 1 || neurons.low > neurons.high || neurons.high > max_drawn_neurons) {
    throw Refusal("-n must give from 1 to {} neurons, not {}", max_drawn_neurons,
                  format_interval(neurons));
  }
}

std::size_t draw_size(const Interval& neurons, std::uint64_t seed, std::uint64_t trial) {
  return static_cast<std::size_t>(neurons.low) +
         RandomStream(seed, trial, Purpose::size).below(neurons.size(), 0);
}

void draw_state(std::size_t neurons, Alphabet alphabet, std::uint64_t seed, std::uint64_t trial,
                PackedState& state) {
  const RandomStream stream(seed, trial, Purpose::start);
  state.resize(words_for(neurons));
  for (std::size_t w = 0; w < state.size(); ++w)
    state[w] = stream.at(w) & part_bits(w, neurons, alphabet);
}

Network generate(const GenerateOptions& options, const Resources& resources) {
  check_sizes(options.neurons);
  const Pattern pattern(options.ensemble);
  const std::size_t n = draw_size(options.neurons, options.seed, options.trial);
  // The matrix, and the network's copy of it.
  resources.require_memory(static_cast<double>(2 * n * n * sizeof(Gaussian)), "this matrix");
  return Draw(pattern, n, options.seed, options.trial).network();
}

}  // namespace hopcube
