#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "hopcube/model/state.hpp"

namespace hopcube::space {

/// States that have predecessors, each with a number of them. A state may be listed many times.
struct Images {
  std::vector<StateIndex> states;
  std::vector<std::uint32_t> weights;

  std::size_t size() const { return states.size(); }
  void resize(std::size_t size) {
    states.resize(size);
    weights.resize(size, 1);
  }
  void add(StateIndex state, std::uint32_t weight) {
    states.push_back(state);
    weights.push_back(weight);
  }
};

}  // namespace hopcube::space
