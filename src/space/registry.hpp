#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <mutex>
#include <span>
#include <vector>

#include <tbb/concurrent_vector.h>

#include "hopcube/model/state.hpp"
#include "hopcube/runtime/zeroed_array.hpp"

namespace hopcube::space {

using AttractorId = std::uint32_t;

/// Sums over a basin, or over the part of it seen so far. Each state counts as one step more than
/// its successor, cycle states too; `CensusBuilder` takes that step back from them.
struct Tally {
  std::uint64_t states = 0;
  std::uint64_t total_steps = 0;
  std::uint32_t most_steps = 0;
};

/// The cycles found so far, numbered as they are found. Safe from any thread.
class Registry {
 public:
  /// What a cycle takes, apart from its states.
  static constexpr std::size_t bytes_per_cycle = 56;

  /// Refuses to grow past `capacity` bytes, which is what `memory_limit` leaves for it.
  /// Its filter takes 2^`filter_bits` bits on top of that.
  Registry(std::uint64_t capacity, std::uint64_t memory_limit, std::size_t filter_bits);

  /// The number of the cycle with these sorted states, which is added if it is new.
  AttractorId enter(std::span<const StateIndex> cycle);

  /// The states, sorted.
  std::span<const StateIndex> cycle(AttractorId id) const {
    const Record& record = records_[id];
    return {record.cycle, record.length};
  }

  bool is_on_cycle(AttractorId id, StateIndex state) {
    const auto [word, bit] = filter_bit(state);
    return (word.load(std::memory_order_relaxed) & bit) != 0 &&
           std::ranges::binary_search(cycle(id), state);
  }

  void add(AttractorId id, const Tally& tally);

  std::size_t size() const { return records_.size(); }

  /// These two need the other threads to have stopped.
  Tally tally(AttractorId id) const;
  std::uint64_t bytes() const { return bytes_; }

 private:
  struct Record {
    const StateIndex* cycle;
    std::uint32_t length;
    std::uint32_t most_steps = 0;
    std::uint64_t states = 0;
    std::uint64_t total_steps = 0;
  };

  std::pair<std::atomic_ref<std::uint64_t>, std::uint64_t> filter_bit(StateIndex state) {
    const std::uint64_t place = scramble(state, filter_bits_);
    return {std::atomic_ref(filter_[place / 64]), std::uint64_t{1} << place % 64};
  }

  /// Where the cycle with this smallest state is, or would be, in `index_`.
  AttractorId& slot_of(StateIndex smallest);
  void grow_index();

  std::uint64_t capacity_;
  std::uint64_t memory_limit_;
  /// A bit for the hash of each cycle state, which answers most of `is_on_cycle` from the cache.
  std::size_t filter_bits_;
  ZeroedArray<std::uint64_t> filter_;
  alignas(64) std::mutex entering_;
  std::uint64_t bytes_ = 0;
  tbb::concurrent_vector<Record, std::allocator<Record>> records_;
  std::pmr::monotonic_buffer_resource cycle_states_;
  /// An open hash table of ids, each plus one.
  std::vector<AttractorId> index_;
};

}  // namespace hopcube::space
