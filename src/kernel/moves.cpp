#include "hopcube/kernel/moves.hpp"

#include <algorithm>

#include "hopcube/runtime/parallel.hpp"

namespace hopcube {
namespace {

/// Swaps the off-diagonal quarters of every square of side 2^(Level + 1), then of smaller ones. The
/// rows hold eight 32 x 32 bit matrices side by side, and the compiler vectorises across them.
template <int Level>
void transpose_squares(std::array<Tile, 32>& rows) {
  constexpr std::size_t half = 1 << Level;
  for (std::size_t pair = 0; pair < rows.size() / 2; ++pair) {
    const std::size_t row = pair + pair / half * half;
    for (std::size_t word = 0; word < rows[row].size(); ++word) {
      const auto swapped = (rows[row][word] >> half ^ rows[row + half][word]) & low_in_word[Level];
      rows[row][word] ^= swapped << half;
      rows[row + half][word] ^= swapped;
    }
  }
  if constexpr (Level > 0) transpose_squares<Level - 1>(rows);
}

}  // namespace

Moves::Moves(const Network& network, const Rule& rule, const Resources& resources)
    : parts_(network.parts()),
      width_(parts_per_neuron(network.alphabet())),
      masks_(tiles() * stride()) {
  for (std::size_t place = 0; place < around_.size(); ++place) {
    for (std::size_t bit = 0; bit < page_bits && tile_bits + bit < parts_; bit += width_) {
      for (std::size_t move = 1; move < 2 * width_; ++move) {
        around_[place] |= TileMask{1} << (place ^ move << bit);
      }
    }
    around_[place] |= TileMask{1} << place;
  }
  const Stepper stepper(network, rule);
  const std::size_t batch = std::min<std::size_t>(tiles(), 1024);
  parallel_for(resources, "moves", tiles() / batch, [&](std::uint64_t task, std::size_t) {
    for (std::size_t k = 0; k < batch; ++k) fill_tile(stepper, task * batch + k);
  });
}

void Moves::fill_tile(const Stepper& stepper, std::size_t tile) {
  std::array<StateIndex, 1 << tile_bits> flipped;
  const std::size_t count = std::min(flipped.size(), std::size_t{1} << parts_);
  const StateIndex first = tile << tile_bits;
  stepper.update_range(first, std::span(flipped).first(count));
  for (std::size_t k = 0; k < count; ++k) flipped[k] ^= first + k;
  std::fill(flipped.data() + count, flipped.data() + flipped.size(), 0);

  std::array<Tile, 32> rows;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t word = 0; word < rows[row].size(); ++word) {
      rows[row][word] = flipped[64 * word + row] | flipped[64 * word + 32 + row] << 32;
    }
  }
  transpose_squares<4>(rows);
  std::copy_n(rows.begin(), stride(), &masks_[tile * stride()]);
}

}  // namespace hopcube
