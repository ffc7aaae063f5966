#include "hopcube/model/state.hpp"

#include <algorithm>
#include <cassert>
#include <span>

#include "hopcube/model/names.hpp"
#include "hopcube/model/refusal.hpp"

namespace hopcube {
namespace {

/// How each value of a neuron is written, indexed by the neuron's bits.
std::span<const std::string_view> spellings(Alphabet alphabet) {
  static constexpr std::array<std::string_view, 4> complex{"-1-i", "1-i", "-1+i", "1+i"};
  static constexpr std::array<std::string_view, 2> real{"-1", "1"};
  static constexpr std::array<std::string_view, 2> binary{"0", "1"};
  if (alphabet == Alphabet::complex) return complex;
  return alphabet == Alphabet::real ? real : binary;
}

template <class IsHigh>
void append_parts(std::string& out, std::size_t parts, Alphabet alphabet, IsHigh is_high) {
  const auto words = spellings(alphabet);
  const std::size_t width = parts_per_neuron(alphabet);
  out += '[';
  for (std::size_t part = 0; part < parts; part += width) {
    if (part > 0) out += ' ';
    out += words[(is_high(part) ? 1 : 0) + (width == 2 && is_high(part + 1) ? 2 : 0)];
  }
  out += ']';
}

/// Turns "+1-1j" and its like into the form that `spellings` lists.
std::string plain_spelling(std::string_view word) {
  std::string plain(word.starts_with('+') ? word.substr(1) : word);
  std::replace(plain.begin(), plain.end(), 'j', 'i');
  if (plain.ends_with("1i")) plain.erase(plain.size() - 2, 1);
  return plain;
}

}  // namespace

State to_state(StateIndex index, std::size_t parts) {
  State state(parts);
  for (std::size_t part = 0; part < parts; ++part) state[part] = (index >> part & 1) != 0;
  return state;
}

StateIndex to_index(const State& state) {
  assert(state.size() <= 64);
  StateIndex index = 0;
  for (std::size_t part = 0; part < state.size(); ++part) index |= StateIndex{state[part]} << part;
  return index;
}

std::string format_state(const State& state, Alphabet alphabet) {
  std::string text;
  append_parts(text, state.size(), alphabet, [&](std::size_t part) { return state[part]; });
  return text;
}

void append_state(std::string& out, StateIndex index, std::size_t parts, Alphabet alphabet) {
  append_parts(out, parts, alphabet, [&](std::size_t part) { return (index >> part & 1) != 0; });
}

State parse_state(std::string_view text, Alphabet alphabet, std::size_t neurons) {
  constexpr std::string_view separators = "[](), \t\r\n";
  const std::size_t width = parts_per_neuron(alphabet);
  State state;
  for (std::size_t at = text.find_first_not_of(separators); at != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, at);
    const std::string what = fmt::format("neuron {} of the state", state.size() / width + 1);
    const std::size_t bits =
        find_name(spellings(alphabet), plain_spelling(text.substr(at, end - at)), what);
    for (std::size_t part = 0; part < width; ++part) state.push_back((bits >> part & 1) != 0);
    at = text.find_first_not_of(separators, end);
  }
  if (state.size() != neurons * width) {
    throw Refusal("the state has {} neurons, but the network has {}", state.size() / width,
                  neurons);
  }
  return state;
}

}  // namespace hopcube
