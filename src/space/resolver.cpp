#include "space/resolver.hpp"

#include <algorithm>
#include <bit>

namespace hopcube::space {
namespace {

constexpr std::size_t largest_batch = 1024;
constexpr std::size_t most_visits = Resolver::scratch_bytes / 64;
/// No state is this.
constexpr StateIndex no_anchor = ~StateIndex{0};

/// The places of the fates that pass, written into `room`. Has no branch on the test.
template <class Test>
std::span<std::uint32_t> places_where(std::span<const Fate> fates, Test test,
                                      std::vector<std::uint32_t>& room) {
  room.resize(std::max(room.size(), fates.size()));
  std::uint32_t* const places = room.data();
  std::size_t found = 0;
  const std::size_t size = fates.size();
#pragma GCC unroll 4
  for (std::size_t at = 0; at < size; ++at) {
    places[found] = static_cast<std::uint32_t>(at);
    found += test(fates[at]) ? 1 : 0;
  }
  return {places, found};
}

/// A binary search with no branch on the states, which would be mispredicted half of the time.
bool holds(std::span<const StateIndex> sorted, StateIndex state) {
  const StateIndex* first = sorted.data();
  for (std::size_t size = sorted.size(); size > 1; size -= size / 2) {
    first += first[size / 2] <= state ? size / 2 : 0;
  }
  return *first == state;
}

}  // namespace

Resolver::Resolver(const OrbitMap& map, Registry& registry, Memo& memo, std::size_t blind_steps)
    : map_(map), registry_(registry), memo_(memo), ahead_(blind_steps) {}

void Resolver::resolve(std::span<const StateIndex> states, std::span<Fate> fates) {
  if (ahead_.empty()) return walk(states, fates);
  for (std::span<const StateIndex> before = states; std::vector<StateIndex> & after : ahead_) {
    after.assign(before.begin(), before.end());
    map_.step(after);
    before = after;
  }
  StateIndex* const ends = ahead_.back().data();
  memo_.look_up(ahead_.back(), fates.data());

  const auto missed = places_where(
      fates, [](Fate end) { return !end.is_known(); }, places_);
  for (std::size_t k = 0; k < missed.size(); ++k) ends[k] = ends[missed[k]];
  missed_fates_.resize(missed.size());
  walk({ends, missed.size()}, missed_fates_);
  for (std::size_t k = 0; k < missed.size(); ++k) fates[missed[k]] = missed_fates_[k];

  const auto arrived = places_where(
      fates, [](Fate end) { return end.depth == 0; }, places_);
  const auto blind_steps = static_cast<std::uint32_t>(ahead_.size());
  for (Fate& fate : fates) fate.depth += blind_steps;
  discount_steps_on_cycles(states, arrived, fates);
}

void Resolver::discount_steps_on_cycles(std::span<const StateIndex> states,
                                        std::span<const std::uint32_t> arrived,
                                        std::span<Fate> fates) {
  cycles_.resize(arrived.size());
  for (std::size_t k = 0; k < arrived.size(); ++k) {
    cycles_[k] = registry_.cycle(fates[arrived[k]].attractor);
    __builtin_prefetch(cycles_[k].data());
  }
  for (const std::vector<StateIndex>& after : ahead_) {
    for (std::size_t k = 0; k < arrived.size(); ++k) {
      fates[arrived[k]].depth -= holds(cycles_[k], states[arrived[k]]) ? 1 : 0;
    }
    states = after;
  }
}

void Resolver::walk(std::span<const StateIndex> states, std::span<Fate> fates) {
  for (std::size_t done = 0; done < states.size();) {
    const std::size_t size = std::min(batch_size_, states.size() - done);
    if (walk_batch(states.subspan(done, size), fates.subspan(done, size))) {
      done += size;
      if (4 * visits_ < most_visits) batch_size_ = std::min(2 * batch_size_, largest_batch);
    } else {
      batch_size_ = std::max<std::size_t>(1, size / 8);
    }
  }
}

void Resolver::make_room(std::size_t visits) {
  if (visits <= states_.size()) return;
  states_.resize(visits);
  fates_.resize(visits);
  parents_.resize(visits);
  anchors_.resize(visits);
}

bool Resolver::walk_batch(std::span<const StateIndex> states, std::span<Fate> fates) {
  const std::size_t walkers = states.size();
  make_room(walkers);
  std::copy(states.begin(), states.end(), states_.begin());
  std::fill_n(anchors_.begin(), walkers, no_anchor);

  visits_ = walkers;
  for (std::size_t begin = 0, level = 1; begin < visits_; ++level) {
    if (visits_ > most_visits && walkers > 1) return false;
    const std::size_t end = visits_;
    advance(begin, level);
    begin = end;
  }

  for (std::size_t at = visits_; at-- > walkers;) {
    const std::uint32_t parent = parents_[at];
    fates_[parent] = step_back(states_[parent], fates_[at]);
    memo_.store(states_[parent], fates_[parent]);
  }
  std::copy_n(fates_.begin(), walkers, fates.begin());
  return true;
}

void Resolver::advance(std::size_t begin, std::size_t level) {
  const std::size_t end = visits_;
  make_room(2 * end - begin);
  StateIndex* const states = states_.data();
  std::uint32_t* const parents = parents_.data();
  Fate* const fates = fates_.data();
  memo_.look_up({states + begin, end - begin}, fates + begin);

  std::size_t missed = end;
  for (std::size_t at = begin; at < end; ++at) {
    parents[missed] = static_cast<std::uint32_t>(at);
    missed += fates[at].is_known() ? 0 : 1;
  }

  const bool move_anchors = std::has_single_bit(level);
  std::size_t next = end;
  closers_.clear();
  for (std::size_t miss = end; miss < missed; ++miss) {
    const std::uint32_t at = parents[miss];
    if (states[at] == anchors_[at]) [[unlikely]] {
      closers_.push_back(at);
      continue;
    }
    parents[next] = at;
    states[next] = states[at];
    anchors_[next++] = move_anchors ? states[at] : anchors_[at];
  }
  visits_ = next;
  map_.step({states + end, next - end});

  // Every anchor was dropped at the same level, so the cycles that close now have one length.
  const std::size_t length = level - std::bit_floor(level - 1);
  const std::size_t at_once = std::max<std::size_t>(1, largest_batch / length);
  for (std::span rest(closers_); !rest.empty();) {
    const std::span batch = rest.first(std::min(at_once, rest.size()));
    enter_cycles(batch, length);
    rest = rest.subspan(batch.size());
  }
}

void Resolver::enter_cycles(std::span<const std::uint32_t> closers, std::size_t length) {
  const std::size_t count = closers.size();
  going_round_.resize(count);
  for (std::size_t k = 0; k < count; ++k) going_round_[k] = states_[closers[k]];
  if (count == 1) {  // another walker of this batch may just have been round a long cycle
    memo_.look_up(going_round_, &fates_[closers[0]]);
    if (fates_[closers[0]].is_known()) return;
  }
  cycle_states_.resize(count * length);
  for (std::size_t step = 0; step < length; ++step) {
    if (step > 0) map_.step(going_round_);
    for (std::size_t k = 0; k < count; ++k) cycle_states_[k * length + step] = going_round_[k];
  }
  const auto cycle = [&](std::size_t k) { return std::span(&cycle_states_[k * length], length); };
  for (std::size_t k = 0; k < count; ++k) {
    std::ranges::sort(cycle(k));
    registry_.prefetch(cycle(k).front());
  }
  for (std::size_t k = 0; k < count; ++k) fates_[closers[k]] = {registry_.enter(cycle(k)), 0};
  for (std::size_t k = 0; k < count; ++k) {
    for (const StateIndex member : cycle(k)) memo_.store(member, fates_[closers[k]]);
  }
}

inline Fate Resolver::step_back(StateIndex state, Fate next) const {
  const bool on_cycle = next.depth == 0 && holds(registry_.cycle(next.attractor), state);
  return {next.attractor, on_cycle ? 0 : next.depth + 1};
}

}  // namespace hopcube::space
