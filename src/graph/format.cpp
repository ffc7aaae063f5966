#include "graph/format.hpp"

#include <fmt/format.h>

namespace hopcube::graph {

Format::Format(const Network& network, const GraphView& view)
    : network_(network), view_(view), fields_(network), values_(network.denominator()) {
  // First the whole bytes, then the last one, which may be shorter and closes the bracket.
  for (const std::size_t parts : {std::size_t{8}, (network.parts() - 1) % 8 + 1}) {
    for (StateIndex value = 0; value < 256; ++value) {
      std::string text;
      hopcube::append_state(text, value, parts, network.alphabet());
      if (byte_texts_.size() < 256) text.back() = ' ';
      byte_texts_.push_back(text.substr(1));
    }
  }
}

void Format::append_number(std::string& out, std::uint64_t number) {
  const fmt::format_int digits(number);
  out.append(digits.data(), digits.size());
}

void Format::append_state(std::string& out, StateIndex state) const {
  out += '[';
  for (std::size_t part = 8; part < network_.parts(); part += 8, state >>= 8) {
    out += byte_texts_[state % 256];
  }
  out += byte_texts_[256 + state];
}

void Format::append_energy(std::string& out, StateIndex state) const {
  values_.append(out, fields_.energy(state));
}

std::vector<std::string> Format::names(std::string (*escape)(std::string_view)) const {
  std::vector<std::string> escaped;
  for (std::size_t neuron = 0; neuron < network_.neurons(); ++neuron) {
    escaped.push_back(escape(network_.name(neuron)));
  }
  return escaped;
}

}  // namespace hopcube::graph
