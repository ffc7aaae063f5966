#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <mutex>
#include <span>
#include <vector>

#include <tbb/concurrent_vector.h>

#include "hopcube/kernel/memo.hpp"

namespace hopcube::space {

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
  Registry(std::uint64_t capacity, std::uint64_t memory_limit);

  /// The number of the cycle with these sorted states, which is added if it is new.
  AttractorId enter(std::span<const StateIndex> cycle);

  /// The states, sorted.
  std::span<const StateIndex> cycle(AttractorId id) const {
    const Record& record = records_[id];
    return {record.cycle, record.length};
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

  /// Where the cycle with this smallest state is, or would be, in `index_`.
  AttractorId& slot_of(StateIndex smallest);
  void grow_index();

  std::uint64_t capacity_;
  std::uint64_t memory_limit_;
  alignas(64) std::mutex entering_;
  std::uint64_t bytes_ = 0;
  tbb::concurrent_vector<Record, std::allocator<Record>> records_;
  std::pmr::monotonic_buffer_resource cycle_states_;
  /// An open hash table of ids, each plus one.
  std::vector<AttractorId> index_;
};

}  // namespace hopcube::space
