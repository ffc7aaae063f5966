#include "space/in_degrees.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "hopcube/kernel/lists.hpp"

namespace hopcube::space {
namespace {

/// How many counters are fetched ahead of their increments.
constexpr std::size_t lookahead = 48;
/// Parcels that may wait for a busy or absent owner before their sender counts them itself.
constexpr std::size_t backlog = 32;

}  // namespace

InDegrees::InDegrees(const OrbitMap& map, std::size_t workers, std::size_t window_bits)
    : map_(map),
      chunk_size_(std::size_t{1} << ChunkStepper::chunk_bits(map)),
      window_bits_(window_bits),
      mailbox_bits_(std::bit_width(std::min<std::size_t>(workers, 64) - 1)),
      parcel_size_(std::max<std::size_t>(512, 16'384 >> mailbox_bits_)),
      counters_(map.size() >> window_bits),
      mailboxes_(std::size_t{1} << mailbox_bits_),
      workers_(workers) {
  for (Worker& worker : workers_) {
    worker.successors.resize(chunk_size_);
    worker.halves.resize((1 + window_bits_ + mailbox_bits_) * (chunk_size_ + split_slack));
    worker.unposted.resize(mailboxes_.size());
    worker.marks.resize(drain_size / 64);
  }
}

void InDegrees::count(std::size_t worker, std::uint64_t chunk, Images& spilled) {
  Worker& own = workers_[worker];
  map_.stepper().step_range(chunk * chunk_size_, own.successors);
  map_.symmetry().canonicalize(own.successors);
  std::copy(own.successors.begin(), own.successors.end(), own.halves.begin());
  route(worker, {own.halves.data(), chunk_size_}, 0, 0, spilled);
}

void InDegrees::route(std::size_t worker, std::span<const std::uint32_t> states, std::size_t level,
                      std::size_t mailbox, Images& spilled) {
  Worker& own = workers_[worker];
  if (level == window_bits_ + mailbox_bits_) {
    Parcel& parcel = own.unposted[mailbox];
    parcel.reserve(parcel_size_ + chunk_size_ + lookahead);
    parcel.insert(parcel.end(), states.begin(), states.end());
    if (parcel.size() >= parcel_size_) {
      post(worker, mailbox, mailbox % workers_.size() == worker, spilled);
    }
    return;
  }
  const std::span halves(&own.halves[(1 + level) * (chunk_size_ + split_slack)],
                         chunk_size_ + split_slack);
  const std::size_t bit = map_.bits() - 1 - level;
  const std::size_t clear = split_by_bit(states, bit, halves);
  const std::array sides{halves.first(clear), halves.last(states.size() - clear)};
  if (level < window_bits_) {
    return route(worker, sides[window_start_ >> bit & 1], level + 1, 0, spilled);
  }
  route(worker, sides[0], level + 1, 2 * mailbox, spilled);
  route(worker, sides[1], level + 1, 2 * mailbox + 1, spilled);
}

void InDegrees::post(std::size_t worker, std::size_t mailbox, bool must_count, Images& spilled) {
  Mailbox& box = mailboxes_[mailbox];
  std::vector<Parcel> taken;
  {
    const std::lock_guard lock(box.posting);
    box.parcels.push_back(std::exchange(workers_[worker].unposted[mailbox], {}));
    if (!must_count && box.parcels.size() < backlog) return;
    taken.swap(box.parcels);
  }
  const std::lock_guard lock(box.counting);
  for (Parcel& parcel : taken) increment(parcel, spilled);
}

void InDegrees::increment(Parcel& parcel, Images& spilled) {
  const std::size_t size = parcel.size();
  parcel.resize(size + lookahead);
  const std::uint32_t* const states = parcel.data();
  std::uint8_t* const counters = counters_.data();
  const std::uint64_t within = window_size() - 1;
  for (std::size_t k = 0; k < size; ++k) {
    __builtin_prefetch(counters + (states[k + lookahead] & within), 1);
    std::uint8_t& counter = counters[states[k] & within];
    if (++counter == 0) [[unlikely]] {
      counter = 1;
      spilled.add(states[k], 255);
    }
  }
}

void InDegrees::flush(std::size_t worker, Images& spilled) {
  for (std::size_t box = 0; box < mailboxes_.size(); ++box) post(worker, box, true, spilled);
}

std::span<const std::uint64_t> InDegrees::drain(std::size_t worker, StateIndex first,
                                                Images& images) {
  std::uint8_t* const counters = &counters_[first - window_start_];
  const std::span<std::uint64_t> marks = workers_[worker].marks;
  mark_nonzero(counters, marks);
  std::size_t at = images.size();
  const std::size_t end = at + count_bits(marks);
  if (end == at) return marks;
  images.resize(end);
  for (std::size_t word = 0; word < marks.size(); ++word) {
    for (std::uint64_t bits = marks[word]; bits != 0; bits &= bits - 1, ++at) {
      const std::size_t place = 64 * word + std::countr_zero(bits);
      images.states[at] = first + place;
      images.weights[at] = counters[place];
    }
  }
  std::memset(counters, 0, drain_size);
  return marks;
}

}  // namespace hopcube::space
