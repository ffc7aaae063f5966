#pragma once

#include <array>
#include <string>
#include <string_view>

#include "hopcube/model/rule.hpp"

namespace hopcube {

/// Whether the serial order is the rule's own, drawn anew for each sweep, or drawn once.
enum class Shuffle { none, every_sweep, once };

constexpr std::array<std::string_view, 3> names_of(Shuffle) {
  return {"fixed", "random", "random-once"};
}

/// A rule, and the chance in it. In async mode, each step updates one neuron drawn at random.
struct Schedule {
  Rule rule{};
  Shuffle shuffle = Shuffle::none;

  /// Whether a state decides the next. If not, there are no cycles to find, only fixed points.
  bool is_deterministic() const {
    return rule.mode != Mode::async && shuffle != Shuffle::every_sweep;
  }

  /// Takes "random", "random-once", or a list for `parse_order`.
  void set_order(std::string_view text);
  /// What `set_order` takes; empty for the default order.
  std::string order_text() const;

  /// Refuses an order that does not suit the mode or the number of neurons.
  void check(std::size_t neurons) const;
};

/// In words.
std::string describe(const Schedule& schedule);

/// The options that choose this schedule, as typed on the command line, each after a space.
std::string format_schedule(const Schedule& schedule);

}  // namespace hopcube
