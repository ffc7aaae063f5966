#include "hopcube/kernel/packed_state.hpp"

namespace hopcube {

PackedState pack(const State& state, Alphabet alphabet) {
  PackedState packed(words_for(state.size() / parts_per_neuron(alphabet)));
  for (std::size_t part = 0; part < state.size(); ++part) {
    const std::size_t bit = bit_of(part, alphabet);
    packed[bit / 64] |= Word{state[part]} << bit % 64;
  }
  return packed;
}

State unpack(PackedView state, std::size_t neurons, Alphabet alphabet) {
  State parts(neurons * parts_per_neuron(alphabet));
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const std::size_t bit = bit_of(part, alphabet);
    parts[part] = (state[bit / 64] >> bit % 64 & 1) != 0;
  }
  return parts;
}

}  // namespace hopcube
