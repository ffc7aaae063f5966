// States of any size, for trajectories. Neuron k has bits 2k (real) and 2k + 1 (imaginary), set
// where the part is high. Under real and binary states the imaginary bit stays clear.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "hopcube/model/state.hpp"

namespace hopcube {

using Word = std::uint64_t;
using PackedState = std::vector<Word>;
using PackedView = std::span<const Word>;

constexpr std::size_t neurons_per_word = 32;
constexpr Word real_bits = 0x5555555555555555;

constexpr std::size_t words_for(std::size_t neurons) {
  return (neurons + neurons_per_word - 1) / neurons_per_word;
}

/// The bit that holds a part, as state.hpp numbers them.
constexpr std::size_t bit_of(std::size_t part, Alphabet alphabet) {
  return alphabet == Alphabet::complex ? part : 2 * part;
}

/// The bits of one word that hold a part.
constexpr Word part_bits(std::size_t word, std::size_t neurons, Alphabet alphabet) {
  const std::size_t held = neurons - word * neurons_per_word;
  return (held < neurons_per_word ? (Word{1} << 2 * held) - 1 : ~Word{0}) &
         (alphabet == Alphabet::complex ? ~Word{0} : real_bits);
}

/// A neuron's two bits.
inline unsigned code_of(PackedView state, std::size_t neuron) {
  return state[neuron / neurons_per_word] >> 2 * (neuron % neurons_per_word) & 3;
}

/// What a neuron's real and imaginary weight are multiplied by, in one part of a field.
struct PairFactors {
  std::int16_t re;
  std::int16_t im;
};

/// For a neuron with these two bits, in the real or the imaginary part of the field.
constexpr PairFactors factors_of(Alphabet alphabet, unsigned code, bool imaginary) {
  const auto x = static_cast<std::int16_t>(part_value(alphabet, (code & 1) != 0));
  const auto y = static_cast<std::int16_t>(
      alphabet == Alphabet::complex ? part_value(alphabet, (code & 2) != 0) : 0);
  return imaginary ? PairFactors{y, x} : PairFactors{x, static_cast<std::int16_t>(-y)};
}

PackedState pack(const State& state, Alphabet alphabet);
State unpack(PackedView state, std::size_t neurons, Alphabet alphabet);

}  // namespace hopcube
