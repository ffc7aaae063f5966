// The first steps are kept, and a lossy hash table spots most repeats at once; a last scan of the
// history catches any that it missed. Longer trajectories go to Brent's method.
//
// With T = 0, a step commutes with multiplying the state by i (for real states, by -1) unless it
// meets a tie that breaks the symmetry. So the history holds states up to such turns: when
// s(t + p) = i s(t), the cycle has 4p states and three quarters of it need not be walked.
#include "hopcube/trajectory/cycle_finder.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "hopcube/model/refusal.hpp"

namespace hopcube {
namespace {

std::size_t symmetry_order_of(const ExactRows& rows) {
  const Alphabet alphabet = rows.rounded().alphabet;
  if (rows.has_threshold() || alphabet == Alphabet::binary) return 1;
  return alphabet == Alphabet::complex ? 4 : 2;
}

}  // namespace

void check_step_limit(std::uint64_t limit) {
  if (limit < 1 || limit > max_step_limit) throw Refusal("--max-steps must be from 1 to 10^15");
}

double CycleFinder::bytes_for(std::size_t neurons, std::uint64_t limit) {
  const std::size_t state_bytes = words_for(neurons) * sizeof(Word);
  const std::size_t kept = std::min<std::uint64_t>(limit, default_history_bytes / state_bytes);
  // Vectors may be twice as long as what they hold.
  return static_cast<double>(2 * kept * (state_bytes + 3));
}

inline bool CycleFinder::step(Walker& walker, std::span<Word> state, std::uint64_t time) {
  constexpr std::uint64_t steps_a_report = 512;
  if (++steps_taken_ % steps_a_report == 0 && on_steps_) on_steps_(steps_a_report);
  return walker.step(state, time);
}

std::optional<Ending> CycleFinder::find(Walker& walker, PackedView start, std::uint64_t limit) {
  if (!walker.schedule().is_deterministic()) return find_fixed_point(walker, start, limit);
  const std::uint64_t kept = std::min<std::uint64_t>(limit, history_words_ / start.size());
  Ending ending;
  Search search = search_history(walker, start, kept, true, ending);
  if (search == Search::tie) search = search_history(walker, start, kept, false, ending);
  if (search == Search::no_repeat) {
    return kept == limit ? std::nullopt : find_by_brent(walker, start, limit);
  }
  return ending.transient + ending.length <= limit ? std::optional(ending) : std::nullopt;
}

/// Returns the hash of what it kept. No branch depends on the state, since none could be predicted.
inline std::uint32_t CycleFinder::record(std::size_t time, PackedView parts,
                                         std::size_t symmetry_order) {
  const std::size_t words = state_.size();
  if (history_.size() < (time + 1) * words) history_.resize(2 * (time + 1) * words);
  if (first_neurons_.size() <= time) first_neurons_.resize(2 * (time + 1));
  const Word first = symmetry_order == 1   ? 3
                     : symmetry_order == 2 ? (state_[0] & 1) * 3
                                           : state_[0] & 3;
  first_neurons_[time] = static_cast<std::uint8_t>(first);
  // Times i or -i, a neuron's parts trade places and one of them changes sign.
  const Word swapped = -((first ^ first >> 1) & 1) & real_bits;
  const Word negated = ((first ^ 3) >> 1 | ((first ^ 3) << 1 & 2)) * real_bits;
  Word hash = 0;
  for (std::size_t w = 0; w < words; ++w) {
    const Word differing = (state_[w] ^ state_[w] >> 1) & swapped;
    const Word turned = (state_[w] ^ 3 * differing ^ negated) & parts[w];
    history_[time * words + w] = turned;
    hash = (std::rotl(hash, 32) ^ turned) * 0x9e3779b97f4a7c15;
  }
  return static_cast<std::uint32_t>((hash ^ hash >> 32) * 0x9e3779b97f4a7c15 >> 32);
}

inline bool CycleFinder::same_entry(std::size_t a, std::size_t b) const {
  const std::size_t words = state_.size();
  for (std::size_t w = 0; w < words; ++w) {
    if (history_[a * words + w] != history_[b * words + w]) return false;
  }
  return true;
}

/// For the same entry at two times, with none like it between them.
Ending CycleFinder::ending_from(std::size_t earlier, std::size_t later) const {
  constexpr std::array<std::uint64_t, 4> laps_by_changed_bits{1, 4, 4, 2};
  const std::uint64_t laps = laps_by_changed_bits[first_neurons_[earlier] ^ first_neurons_[later]];
  const std::size_t period = later - earlier;
  while (earlier > 0 && same_entry(earlier - 1, earlier - 1 + period)) --earlier;
  return {earlier, period * laps};
}

CycleFinder::Search CycleFinder::search_history(Walker& walker, PackedView start,
                                                std::uint64_t steps, bool use_symmetry,
                                                Ending& ending) {
  const std::size_t order = use_symmetry ? symmetry_order_of(walker.rows()) : 1;
  const bool ties_break_symmetry = order > 1 && walker.schedule().rule.ties != Ties::keep;
  // Slots left by earlier trajectories are harmless: each match is checked against the history.
  slots_.resize(std::bit_ceil(steps / 4 + 64));
  const std::size_t slot_mask = slots_.size() - 1;
  state_.assign(start.begin(), start.end());
  for (std::uint32_t time = 0;; ++time) {
    const std::uint32_t hash = record(time, walker.parts(), order);
    const Slot seen = std::exchange(slots_[hash & slot_mask], {hash, time});
    if (seen.hash == hash && seen.time < time && same_entry(seen.time, time)) {
      ending = ending_from(seen.time, time);
      return Search::repeat;
    }
    if (time == steps) break;
    if (step(walker, state_, time) && ties_break_symmetry) return Search::tie;
  }
  for (std::size_t earlier = steps; earlier-- > 0;) {
    if (same_entry(earlier, steps)) {
      ending = ending_from(earlier, steps);
      return Search::repeat;
    }
  }
  return Search::no_repeat;
}

std::optional<Ending> CycleFinder::find_by_brent(Walker& walker, PackedView start,
                                                 std::uint64_t limit) {
  PackedState mark(start.begin(), start.end());
  state_ = mark;
  std::uint64_t marked = 0;
  std::uint64_t length = 0;
  // The last mark is the state at the limit, which is on the cycle if any answer is due.
  for (std::uint64_t time = 1; length == 0; ++time) {
    if (time > 2 * limit) return std::nullopt;
    step(walker, state_, time);
    if (state_ == mark) {
      length = time - marked;
    } else if (time == limit || (time < limit && std::has_single_bit(time))) {
      mark = state_;
      marked = time;
    }
  }
  mark.assign(start.begin(), start.end());
  state_ = mark;
  for (std::uint64_t time = 0; time < length; ++time) step(walker, state_, time);
  for (std::uint64_t transient = 0; transient + length <= limit; ++transient) {
    if (state_ == mark) return Ending{transient, length};
    step(walker, state_, transient + length);
    step(walker, mark, transient);
  }
  return std::nullopt;
}

std::optional<Ending> CycleFinder::find_fixed_point(Walker& walker, PackedView start,
                                                    std::uint64_t limit) {
  state_.assign(start.begin(), start.end());
  for (std::uint64_t time = 0; time < limit; ++time) {
    if (walker.is_fixed(state_)) return Ending{time, 1};
    step(walker, state_, time);
  }
  return std::nullopt;
}

}  // namespace hopcube
