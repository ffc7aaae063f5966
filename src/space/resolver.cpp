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
    : map_(map), registry_(registry), memo_(memo), ahead_(blind_steps) {}

const std::uint64_t* Resolver::fetch(std::span<const StateIndex> states) {
  words_.resize(std::max(words_.size(), states.size()));
  const Memo::View memo = memo_;
  std::uint64_t* word = words_.data();
  for (const StateIndex state : states) *word++ = memo.fetch(state);
  return words_.data();
}

void Resolver::resolve(std::span<const StateIndex> states, std::span<Fate> fates) {
  if (ahead_.empty()) return walk(states, fates);
  for (std::span<const StateIndex> before = states; std::vector<StateIndex> & after : ahead_) {
    after.assign(before.begin(), before.end());
    map_.step(after);
    before = after;
  }
  StateIndex* const ends = ahead_.back().data();
  const std::uint64_t* const words = fetch(ahead_.back());

  missed_.resize(std::max(missed_.size(), states.size()));
  near_cycles_.resize(missed_.size());
  const Memo::View memo = memo_;
  const auto blind_steps = static_cast<std::uint32_t>(ahead_.size());
  std::uint32_t* missed = missed_.data();
  std::uint32_t* near = near_cycles_.data();
  for (std::uint32_t at = 0; at < states.size(); ++at) {
    const Fate end = memo.fate_in(words[at]);
    const auto known = static_cast<std::size_t>(memo.holds(words[at], ends[at]));
    fates[at] = {end.attractor, end.depth + blind_steps};
    *missed = *near = at;
    missed += 1 - known;
    near += known & static_cast<std::size_t>(end.depth == 0);
  }

  const auto retrace = [&](std::uint32_t at, Fate fate) {
    for (std::size_t k = blind_steps - 1; k-- > 0;) fate = step_back(ahead_[k][at], fate);
    fates[at] = step_back(states[at], fate);
  };
  std::for_each(near_cycles_.data(), near, [&](auto at) { retrace(at, {fates[at].attractor, 0}); });
  missed_fates_.resize(missed - missed_.data());
  for (std::size_t k = 0; k < missed_fates_.size(); ++k) ends[k] = ends[missed_[k]];
  walk({ends, missed_fates_.size()}, missed_fates_);
  for (std::size_t k = 0; k < missed_fates_.size(); ++k) retrace(missed_[k], missed_fates_[k]);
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
  const Memo::View memo = memo_;
  StateIndex* const states = states_.data();
  const std::uint64_t* word = fetch({states + begin, end - begin});

  std::uint32_t* const parents = parents_.data();
  Fate* const fates = fates_.data();
  std::size_t missed = end;
  for (std::size_t at = begin; at < end; ++at, ++word) {
    fates[at] = memo.fate_in(*word);
    parents[missed] = static_cast<std::uint32_t>(at);
    missed += memo.holds(*word, states[at]) ? 0 : 1;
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
  const std::uint64_t word = memo_.fetch(state);
  if (memo_.holds(word, state)) return memo_.fate_in(word);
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

inline Fate Resolver::step_back(StateIndex state, Fate next) const {
  if (next.depth == 0 && registry_.is_on_cycle(next.attractor, state)) [[unlikely]]
    return next;
  return {next.attractor, next.depth + 1};
}

}  // namespace hopcube::space
