// Terminal components by forward and backward closures (Xie and Beerel's method).
//
// `settled` is closed backwards and holds no attractor that is yet to be found, so what lies
// outside it is closed forwards. A pivot from there is in an attractor exactly when everything that
// it reaches can reach it. Either way, whatever reaches the pivot is then settled.
#include "hopcube/async/attractors.hpp"

#include <cmath>
#include <optional>
#include <random>

#include "hopcube/model/refusal.hpp"
#include "hopcube/runtime/parallel.hpp"

namespace hopcube {
namespace {

std::uint64_t states_in_word(const Moves& moves) {
  return moves.parts() < 6 ? (std::uint64_t{1} << (1 << moves.parts())) - 1 : ~std::uint64_t{0};
}

/// Random updates, which tend to end in an attractor and so spare closures from poor pivots. They
/// change the time taken and never the answer.
class PivotWalk {
 public:
  explicit PivotWalk(const Moves& moves) : moves_(moves) {}

  StateIndex from(StateIndex state) {
    const std::size_t width = moves_.width();
    for (std::size_t step = 0; step < steps_; ++step) {
      const std::size_t part = random_() % moves_.parts() / width * width;
      state ^= moves_.move_of(state, part) << part;
    }
    return state;
  }

  void adapt(bool hit) { steps_ = hit ? steps_ * 7 / 8 : std::min(4 * steps_ + 16, longest); }

 private:
  static constexpr std::size_t longest = 1 << 14;

  const Moves& moves_;
  std::minstd_rand random_;
  std::size_t steps_ = std::min(moves_.tiles(), longest);
};

std::optional<StateIndex> first_outside(StateSet& states, const StateSet& other) {
  std::optional<StateIndex> found;
  states.all_words([&](std::size_t index, std::uint64_t bits) {
    bits &= ~other.word(index);
    if (bits != 0) found = 64 * index + std::countr_zero(bits);
    return bits == 0;
  });
  return found;
}

}  // namespace

Moves make_moves(const Network& network, const Rule& rule, const Resources& resources,
                 double extra_bits) {
  if (rule.mode != Mode::async) throw Refusal("an asynchronous analysis needs --mode async");
  if (network.parts() > Moves::max_parts) {
    throw Refusal("{} neurons are too many for --mode async: the limit is {}", network.neurons(),
                  Moves::max_parts / parts_per_neuron(network.alphabet()));
  }
  const int parts = static_cast<int>(network.parts());
  resources.require_memory(std::ldexp((parts + extra_bits) / 8, parts), "the asynchronous graph");
  return {network, rule, resources};
}

std::uint64_t fixed_points_in_word(const Moves& moves, std::size_t index) {
  std::uint64_t moving = 0;
  for (const Tile& mask : moves.of_tile(index / 4)) moving |= mask[index % 4];
  return ~moving & states_in_word(moves);
}

void find_cyclic_attractors(const Moves& moves, const Resources& resources,
                            const std::function<void(StateSet&)>& found) {
  const std::size_t words = word_count(moves);
  Progress progress(resources, "attractors", words);
  const auto keep_alive = [&](std::uint64_t) { progress.advance(0); };
  StateSet settled(moves);
  for (std::size_t index = 0; index < words; ++index) {
    settled.insert_word(index, fixed_points_in_word(moves, index));
  }
  settled.close(Closure::backward, keep_alive);

  StateSet reached(moves);
  PivotWalk walk(moves);
  for (std::size_t index = 0; index < words; ++index) {
    while (const std::uint64_t open = ~settled.word(index) & states_in_word(moves)) {
      for (std::optional<StateIndex> start = 64 * index + std::countr_zero(open); start;) {
        const StateIndex pivot = walk.from(*start);
        reached.clear();
        reached.insert(pivot);
        reached.close(Closure::forward, keep_alive);
        settled.insert(pivot);
        settled.close(Closure::backward, keep_alive);
        start = first_outside(reached, settled);
        walk.adapt(!start);
      }
      found(reached);
    }
    if (index % 1024 == 1023) progress.advance(1024);
  }
}

}  // namespace hopcube
