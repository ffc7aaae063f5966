#include "space/resolver.hpp"

#include <algorithm>
#include <bit>

namespace hopcube::space {
namespace {

constexpr std::size_t largest_batch = 1024;
constexpr std::size_t most_visits = Resolver::scratch_bytes / 64;
/// No state is this.
constexpr StateIndex no_anchor = ~StateIndex{0};

}  // namespace

Resolver::Resolver(const OrbitMap& map, Registry& registry, Memo::View memo,
                   std::size_t blind_steps)
    : map_(map), registry_(registry), memo_(memo), blind_steps_(blind_steps) {}

void Resolver::resolve(std::span<const StateIndex> states, std::span<Fate> fates) {
  for (std::size_t done = 0; done < states.size();) {
    const std::size_t size = std::min(batch_size_, states.size() - done);
    if (resolve_batch(states.subspan(done, size), fates.subspan(done, size))) {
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

bool Resolver::resolve_batch(std::span<const StateIndex> states, std::span<Fate> fates) {
  const std::size_t walkers = states.size();
  make_room((blind_steps_ + 2) * walkers);
  std::copy(states.begin(), states.end(), states_.begin());
  const std::size_t sighted = blind_steps_ * walkers;
  for (std::size_t at = 0; at < sighted; at += walkers) {
    std::copy_n(&states_[at], walkers, &states_[at + walkers]);
    map_.step({&states_[at + walkers], walkers});
  }
  std::fill_n(&anchors_[sighted], walkers, no_anchor);

  visits_ = sighted + walkers;
  for (std::size_t begin = sighted, level = 1; begin < visits_; ++level) {
    if (visits_ > most_visits && walkers > 1) return false;
    const std::size_t end = visits_;
    advance(begin, level);
    begin = end;
  }

  for (std::size_t at = visits_; at-- > sighted + walkers;) {
    const std::uint32_t parent = parents_[at];
    fates_[parent] = step_back(states_[parent], fates_[at]);
    memo_.store(states_[parent], fates_[parent]);
  }
  for (std::size_t walker = 0; walker < walkers; ++walker) {
    Fate fate = fates_[sighted + walker];
    for (std::size_t at = sighted; at > 0;)
      fate = step_back(states_[(at -= walkers) + walker], fate);
    fates[walker] = fate;
  }
  return true;
}

void Resolver::advance(std::size_t begin, std::size_t level) {
  const std::size_t end = visits_;
  make_room(2 * end - begin);
  slots_.resize(std::max(slots_.size(), end - begin));
  const Memo::View memo = memo_;
  StateIndex* const states = states_.data();
  std::uint64_t** const slots = slots_.data();
  for (std::size_t at = begin; at < end; ++at) {
    __builtin_prefetch(slots[at - begin] = memo.slot_of(states[at]));
  }

  std::uint32_t* const parents = parents_.data();
  Fate* const fates = fates_.data();
  std::size_t missed = end;
  for (std::size_t at = begin; at < end; ++at) {
    parents[missed] = static_cast<std::uint32_t>(at);
    missed += memo.find(slots[at - begin], states[at], fates[at]) ? 0 : 1;
  }

  const bool move_anchors = std::has_single_bit(level);
  std::size_t next = end;
  for (std::size_t miss = end; miss < missed; ++miss) {
    const std::uint32_t at = parents[miss];
    if (states[at] == anchors_[at]) [[unlikely]] {
      fates[at] = enter_cycle(states[at]);
      continue;
    }
    parents[next] = at;
    states[next] = states[at];
    anchors_[next++] = move_anchors ? states[at] : anchors_[at];
  }
  visits_ = next;
  map_.step({states + end, next - end});
}

Fate Resolver::enter_cycle(StateIndex state) {
  // Another walker of this batch may just have been round.
  if (Fate known{}; memo_.find(memo_.slot_of(state), state, known)) return known;
  cycle_.clear();
  StateIndex at = state;
  do {
    cycle_.push_back(at);
    map_.step({&at, 1});
  } while (at != state);
  std::sort(cycle_.begin(), cycle_.end());
  const Fate fate{registry_.enter(cycle_), 0};
  for (const StateIndex member : cycle_) memo_.store(member, fate);
  return fate;
}

Fate Resolver::step_back(StateIndex state, Fate next) const {
  if (next.depth == 0) [[unlikely]] {
    if (std::ranges::binary_search(registry_.cycle(next.attractor), state)) return next;
  }
  return {next.attractor, next.depth + 1};
}

}  // namespace hopcube::space
