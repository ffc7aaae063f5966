#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "hopcube/ensemble/random.hpp"
#include "hopcube/trajectory/exact_rows.hpp"
#include "hopcube/trajectory/schedule.hpp"

namespace hopcube {

/// Exact steps of one network at a time, at any size: signs come from the rounded network, and
/// those that it leaves in doubt from the exact rows.
class Walker {
 public:
  /// The schedule must have passed its `check`.
  explicit Walker(Schedule schedule) : schedule_(std::move(schedule)) {}

  /// Takes a `Network` or a `Draw`, which must outlive its use. The seed and trial fix the orders.
  template <class Weights>
  void load(const Weights& weights, std::uint64_t seed, std::uint64_t trial) {
    rows_.assign(weights);
    start(RandomStream(seed, trial, Purpose::order));
  }

  const Schedule& schedule() const { return schedule_; }
  ExactRows& rows() { return rows_; }
  /// The bits of a packed state that hold a part.
  PackedView parts() const { return parts_; }
  /// The neurons in the order of the last sweep, unless the rule has an order of its own. In async
  /// mode, the neuron last updated.
  std::span<const std::size_t> order() const { return order_; }

  /// Takes step number `time`, counted from 0, which matters only to a random schedule. Returns
  /// whether an updated part met a tie.
  bool step(std::span<Word> state, std::uint64_t time);
  /// Whether the last `step` or `is_fixed` met a tie, and at which parts.
  bool tied() const { return tied_; }
  PackedView ties() const { return ties_; }

  /// Whether no update would change the state.
  bool is_fixed(PackedView state);

 private:
  /// Parallel steps before the tables are worth building.
  static constexpr std::uint64_t steps_before_tables = 100;

  void start(const RandomStream& orders);
  void shuffle(std::uint64_t sweep);
  void update_all(PackedView state);
  void update_block(std::span<Word> state, std::span<const std::size_t> block);
  /// The word's parts under `mask`, updated from `signs_`.
  Word updated(PackedView state, std::size_t word, Word mask);
  int settle(PackedView state, std::size_t bit);

  Schedule schedule_;
  ExactRows rows_;
  RunningFields running_;
  TabulatedFields tabulated_;
  std::uint64_t parallel_steps_ = 0;
  bool has_tables_ = false;
  std::vector<SignWord> signs_;
  /// Whether `signs_` are those of the state that a sweep has reached.
  bool signs_are_current_ = false;
  RandomStream orders_{0, 0, Purpose::order};
  std::vector<std::size_t> order_;
  PackedState parts_;
  PackedState next_;
  PackedState ties_;
  bool tied_ = false;
};

}  // namespace hopcube
