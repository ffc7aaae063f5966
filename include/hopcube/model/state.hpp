// States and their encoding, defined here once.
//
// A neuron has one *part* (real and binary states) or two (complex states: real, then imaginary).
// A part is *high* when it is +1 and *low* when it is -1 (0 for binary states). Parts are numbered
// from neuron 1's real part upwards, and bit p of a state's index is set when part p is high.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hopcube {

/// The values that a neuron takes: {±1±i}, {±1} or {0,1}.
enum class Alphabet { complex, real, binary };

constexpr std::array<std::string_view, 3> names_of(Alphabet) {
  return {"complex", "real", "binary"};
}

constexpr std::size_t parts_per_neuron(Alphabet alphabet) {
  return alphabet == Alphabet::complex ? 2 : 1;
}

/// The value of a high or low part.
constexpr int part_value(Alphabet alphabet, bool high) {
  if (high) return 1;
  return alphabet == Alphabet::binary ? 0 : -1;
}

/// A state of up to 64 parts, one bit each.
using StateIndex = std::uint64_t;

/// A mask of fewer than 64 parts.
constexpr StateIndex all_parts(std::size_t parts) { return (StateIndex{1} << parts) - 1; }

/// The state times i^turns. An odd number of turns needs complex states.
constexpr StateIndex turned(StateIndex state, std::size_t parts, unsigned turns) {
  const StateIndex real = all_parts(parts) / 3;
  if (turns % 2 == 1) state = (~state >> 1 & real) | (state & real) << 1;
  return turns >= 2 ? state ^ all_parts(parts) : state;
}

/// A hash of 1 to 64 bits. Counting through it also gives evenly spread samples of states.
constexpr StateIndex scramble(std::uint64_t value, std::size_t bits) {
  return value * 0x9E3779B97F4A7C15 >> (64 - bits);
}

/// A state of any size: whether each part is high.
using State = std::vector<bool>;

State to_state(StateIndex index, std::size_t parts);

/// Requires at most 64 parts.
StateIndex to_index(const State& state);

/// "[1+i -1-i 1-i]", "[1 -1 1]" or "[1 0 1]".
std::string format_state(const State& state, Alphabet alphabet);

/// Appends the same text to `out`, without allocating.
void append_state(std::string& out, StateIndex index, std::size_t parts, Alphabet alphabet);

/// Reads what `format_state` writes; brackets are optional, and commas may separate the neurons.
/// Refuses a value outside the alphabet or a number of neurons other than `neurons`.
State parse_state(std::string_view text, Alphabet alphabet, std::size_t neurons);

}  // namespace hopcube
