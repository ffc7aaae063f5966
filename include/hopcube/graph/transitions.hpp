#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "hopcube/kernel/stepper.hpp"

namespace hopcube {

struct Transition {
  StateIndex source = 0;
  StateIndex target = 0;
  /// In async mode, the neuron that updates, counted from 0.
  std::optional<std::size_t> neuron{};

  friend bool operator==(const Transition&, const Transition&) = default;
};

/// The transitions out of one state that have not been taken yet, in the order of their neurons.
class Outgoing {
 public:
  Outgoing() = default;
  /// One step that flips `flips`, or if `width` is not 0, one for each neuron of that many parts.
  Outgoing(StateIndex source, StateIndex flips, std::size_t width)
      : source_(source), flips_(flips), width_(width) {
    constexpr StateIndex real_parts = ~StateIndex{0} / 3;
    rest_ = width == 0 ? 1 : width == 1 ? flips : (flips | flips >> 1) & real_parts;
  }

  bool empty() const { return rest_ == 0; }
  std::size_t size() const { return static_cast<std::size_t>(std::popcount(rest_)); }
  void pop_front() { rest_ &= rest_ - 1; }

  Transition front() const {
    if (width_ == 0) return {source_, source_ ^ flips_};
    const auto part = static_cast<std::size_t>(std::countr_zero(rest_));
    return {source_, source_ ^ (flips_ & StateIndex{2 * width_ - 1} << part), part >> (width_ - 1)};
  }

  bool leads_to(StateIndex target) const {
    Outgoing rest = *this;
    while (!rest.empty() && rest.front().target != target) rest.pop_front();
    return !rest.empty();
  }

 private:
  StateIndex source_ = 0;
  StateIndex flips_ = 0;
  std::size_t width_ = 0;
  StateIndex rest_ = 0;
};

/// The edges of the transition graph. In parallel and serial mode each state has exactly one, so a
/// fixed point has a loop. In async mode it has one for each neuron whose update changes it, so a
/// fixed point has none.
class Transitions {
 public:
  Transitions(const Network& network, const Rule& rule)
      : stepper_(network, rule),
        width_(rule.mode == Mode::async ? parts_per_neuron(network.alphabet()) : 0) {}

  std::uint64_t state_count() const { return std::uint64_t{1} << stepper_.parts(); }
  bool is_async() const { return width_ != 0; }

  Outgoing from(StateIndex state) const {
    StateIndex next = state;
    is_async() ? stepper_.update(state_count() - 1, {&next, 1}) : stepper_.step({&next, 1});
    return {state, state ^ next, width_};
  }

 private:
  Stepper stepper_;
  std::size_t width_;
};

}  // namespace hopcube
