// How a network moves. A neuron takes the sign of its field, each part separately and at once. A
// *tie* is a part of a field that is exactly zero.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "hopcube/model/names.hpp"

namespace hopcube {

/// What one step is: all neurons at once, one sweep in a fixed order, or any one neuron.
enum class Mode { parallel, serial, async };

/// The sign of zero: +1, -1, or whatever leaves the part as it is.
enum class Ties { plus, minus, keep };

constexpr std::array<std::string_view, 3> names_of(Mode) { return {"parallel", "serial", "async"}; }
constexpr std::array<std::string_view, 3> names_of(Ties) { return {"plus", "minus", "keep"}; }

/// Neurons, counted from 0, that update at once.
using Block = std::vector<std::size_t>;

/// Blocks that update one after another.
using Order = std::vector<Block>;

struct Rule {
  Mode mode = Mode::parallel;
  Ties ties = Ties::plus;
  /// Take -sign(h). A tie under `plus` then goes low; under `keep` it still keeps its value.
  bool anti = false;
  /// The serial order; empty for neuron by neuron, first to last.
  Order order{};

  /// Whether a part that was high (or not) is high after meeting a field of sign -1, 0 or +1.
  bool next_part(int field_sign, bool was_high) const {
    if (field_sign != 0) return (field_sign > 0) != anti;
    return ties == Ties::keep ? was_high : (ties == Ties::plus) != anti;
  }

  /// The blocks of a step: one block in parallel mode, the order in serial mode, and the single
  /// neurons to choose from in async mode. Refuses an order outside serial mode, and one that does
  /// not name each neuron exactly once.
  Order blocks(std::size_t neurons) const;
};

/// Reads "3,1,2" or "1+2,3+4": neurons counted from 1, with + joining a block.
Order parse_order(std::string_view text);
std::string format_order(const Order& order);

/// The rule in words, such as "serial (order 2,1), -sign(h), sign(0) = +1".
std::string describe(const Rule& rule);

}  // namespace hopcube
