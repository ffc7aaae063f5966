// A network of any size in 16-bit weights, with a proven bound on what rounding does to each field.
// A rounded field beyond that *slack* has the sign of the exact one. The others are *in doubt*, and
// the caller settles them exactly: at N = 70, one part in 2,000.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "hopcube/kernel/packed_state.hpp"
#include "hopcube/runtime/zeroed_array.hpp"

namespace hopcube {

struct RoundedWeight {
  std::int16_t re;
  std::int16_t im;
};

/// Each row may have a scale of its own. The caller fills the arrays after `resize`.
struct RoundedNetwork {
  /// The weights then sum to less than `max_bias` by more than any slack, and with it, to under
  /// 2^31.
  static constexpr std::size_t max_neurons = 16000;
  static constexpr std::int32_t max_bias = 1 << 30;
  /// Arrays over neurons are padded to a multiple of this, and what the padding holds is ignored.
  static constexpr std::size_t lanes = 8;

  /// Clears the biases, and keeps memory for the next network.
  void resize(std::size_t size, Alphabet states);

  RoundedWeight& weight(std::size_t to, std::size_t from) { return columns[from * stride + to]; }
  const RoundedWeight& weight(std::size_t to, std::size_t from) const {
    return columns[from * stride + to];
  }

  std::size_t neurons = 0;
  std::size_t stride = 0;
  Alphabet alphabet = Alphabet::complex;
  /// 4 bytes a weight.
  ZeroedArray<RoundedWeight> columns;
  /// The real and the imaginary part of -T.
  std::array<std::vector<std::int32_t>, 2> biases;
  /// 0 for a row that needed no rounding.
  std::vector<std::int32_t> slacks;
};

/// A word of a packed state's fields. Bits that belong to no part are arbitrary.
struct SignWord {
  /// Set where the field is certainly negative.
  Word negative;
  /// Set where it is negative or in doubt.
  Word not_positive;
};

/// Signs from the fields of the last state asked about, plus the columns of the neurons that have
/// changed since. It needs no preparation, and suits serial updates and short runs.
class RunningFields {
 public:
  /// Forgets the last state. Call it whenever the network changes.
  void reset(const RoundedNetwork& network);
  void signs(const RoundedNetwork& network, PackedView state, std::span<SignWord> signs);

  /// A column, and what it is to be multiplied by in the real and the imaginary fields.
  struct Change {
    const RoundedWeight* column;
    std::array<PairFactors, 2> factors;
  };
  /// Changes are applied this many at a time.
  static constexpr std::size_t batch = 4;

 private:
  /// By old and new code; an old code of 4 stands for a neuron that is not in the sums yet.
  std::array<std::array<std::array<PairFactors, 2>, 4>, 5> differences_{};
  std::array<std::vector<std::int32_t>, 2> sums_;
  std::vector<Change> changes_;
  PackedState basis_;
};

/// Signs from a table of 16-bit partial sums for every few bits of the state, for long parallel
/// runs. One row stands for up to three columns, at the price of more fields in doubt.
class TabulatedFields {
 public:
  /// Past this, the tables outgrow the second-level cache.
  static constexpr std::size_t max_neurons = 128;
  /// A cache line holds the real fields of this many neurons, then their imaginary fields.
  static constexpr std::size_t line_neurons = 16;
  static constexpr std::size_t widest_digit = 6;

  void build(const RoundedNetwork& network);
  void signs(PackedView state, std::span<SignWord> signs) const;
  /// One part of the rounded network's own field, by its bit. It settles most of the doubts.
  std::int32_t field(const RoundedNetwork& network, std::size_t bit, PackedView state) const;

  /// Bits of a state that index one table, which has a row of `width` sums for each value.
  struct Digit {
    std::uint32_t word;
    std::uint32_t shift;
    std::uint32_t mask;
    std::uint32_t first_row;
  };

  struct Tables {
    std::vector<Digit> digits;
    std::size_t width = 0;
    /// Row 0 holds the slacks.
    ZeroedArray<std::int16_t> rows;
  };

 private:
  Tables tables_;
  /// The weights again, row by row, padded with zeros.
  std::vector<RoundedWeight> rows_;
};

}  // namespace hopcube
