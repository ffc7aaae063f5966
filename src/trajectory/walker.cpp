#include "hopcube/trajectory/walker.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace hopcube {

void Walker::start(const RandomStream& orders) {
  const RoundedNetwork& network = rows_.rounded();
  const std::size_t words = words_for(network.neurons);
  running_.reset(network);
  parallel_steps_ = 0;
  has_tables_ = false;
  signs_.resize(words);
  parts_.resize(words);
  next_.resize(words);
  ties_.assign(words, 0);
  for (std::size_t w = 0; w < words; ++w)
    parts_[w] = part_bits(w, network.neurons, network.alphabet);
  orders_ = orders;
  if (schedule_.rule.mode == Mode::serial) shuffle(0);
}

void Walker::shuffle(std::uint64_t sweep) {
  order_.resize(rows_.rounded().neurons);
  std::iota(order_.begin(), order_.end(), 0);
  if (schedule_.shuffle == Shuffle::none) return;
  for (std::size_t k = 1; k < order_.size(); ++k) {
    std::swap(order_[k], order_[orders_.below(k + 1, sweep * order_.size() + k)]);
  }
}

int Walker::settle(PackedView state, std::size_t bit) {
  const RoundedNetwork& network = rows_.rounded();
  const std::int32_t slack = network.slacks[bit / 2];
  const std::int32_t field = has_tables_ ? tabulated_.field(network, bit, state) : 0;
  if (std::abs(field) > slack) return field > 0 ? 1 : -1;
  return slack == 0 ? 0 : rows_.sign(bit, state);
}

inline Word Walker::updated(PackedView state, std::size_t word, Word mask) {
  const auto [negative, not_positive] = signs_[word];
  Word high = (schedule_.rule.anti ? negative : ~not_positive) & mask;
  for (Word doubt = (negative ^ not_positive) & mask; doubt != 0; doubt &= doubt - 1) {
    const Word part = doubt & -doubt;
    const int sign = settle(state, 64 * word + std::countr_zero(doubt));
    high |= schedule_.rule.next_part(sign, (state[word] & part) != 0) ? part : 0;
    if (sign == 0) {
      ties_[word] |= part;
      tied_ = true;
    }
  }
  return high;
}

inline void Walker::update_all(PackedView state) {
  if (has_tables_) {
    tabulated_.signs(state, signs_);
  } else {
    running_.signs(rows_.rounded(), state, signs_);
  }
  for (std::size_t w = 0; w < state.size(); ++w) next_[w] = updated(state, w, parts_[w]);
}

void Walker::update_block(std::span<Word> state, std::span<const std::size_t> block) {
  if (!signs_are_current_) running_.signs(rows_.rounded(), state, signs_);
  signs_are_current_ = true;
  for (const std::size_t neuron : block) {
    const std::size_t w = neuron / neurons_per_word;
    const Word mask = parts_[w] & Word{3} << 2 * (neuron % neurons_per_word);
    next_[w] = (next_[w] & ~mask) | updated(state, w, mask);
  }
  for (const std::size_t neuron : block) {
    const std::size_t w = neuron / neurons_per_word;
    if (std::exchange(state[w], next_[w]) != next_[w]) signs_are_current_ = false;
  }
}

bool Walker::step(std::span<Word> state, std::uint64_t time) {
  if (std::exchange(tied_, false)) std::ranges::fill(ties_, 0);
  const RoundedNetwork& network = rows_.rounded();
  if (schedule_.rule.mode == Mode::parallel) {
    if (++parallel_steps_ == steps_before_tables &&
        network.neurons <= TabulatedFields::max_neurons) {
      tabulated_.build(network);
      has_tables_ = true;
    }
    update_all(state);
    for (std::size_t w = 0; w < state.size(); ++w) state[w] = next_[w];
    return tied_;
  }
  std::ranges::copy(state, next_.begin());
  signs_are_current_ = false;
  if (schedule_.rule.mode == Mode::async) order_.assign(1, orders_.below(network.neurons, time));
  if (schedule_.shuffle == Shuffle::every_sweep) shuffle(time);
  if (schedule_.rule.order.empty()) {
    for (const std::size_t& neuron : order_) update_block(state, {&neuron, 1});
  }
  for (const Block& block : schedule_.rule.order) update_block(state, block);
  return tied_;
}

bool Walker::is_fixed(PackedView state) {
  if (std::exchange(tied_, false)) std::ranges::fill(ties_, 0);
  update_all(state);
  return std::ranges::equal(state, next_);
}

}  // namespace hopcube
