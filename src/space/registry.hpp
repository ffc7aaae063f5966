#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <vector>

#include <tbb/concurrent_vector.h>
#include <tbb/spin_mutex.h>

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
  /// What a cycle takes, apart from its states: a record, and slots of an index that is at least
  /// three eighths full.
  static constexpr std::size_t bytes_per_cycle = 56;

  /// Refuses to grow past `capacity` bytes, which is what `memory_limit` leaves for it.
  Registry(std::uint64_t capacity, std::uint64_t memory_limit, std::size_t state_bits);

  /// The number of the cycle with these sorted states, which is added if it is new.
  AttractorId enter(std::span<const StateIndex> cycle);
  /// Starts to fetch what `enter` will need for the cycle with this smallest state.
  void prefetch(StateIndex smallest) const;

  /// The states, sorted.
  std::span<const StateIndex> cycle(AttractorId id) const {
    const Record& record = records_[id];
    return {record.length == 1 ? &record.fixed_point : record.cycle, record.length};
  }

  void add(AttractorId id, const Tally& tally);

  std::size_t size() const { return records_.size(); }

  /// These two need the other threads to have stopped.
  Tally tally(AttractorId id) const;
  std::uint64_t bytes() const { return bytes_; }

 private:
  struct Record {
    union {
      const StateIndex* cycle;
      StateIndex fixed_point;
    };
    std::uint32_t length;
    std::uint32_t most_steps = 0;
    std::uint64_t states = 0;
    std::uint64_t total_steps = 0;
  };

  /// With the hash at hand, the index is searched and grown without a look at the records.
  struct Slot {
    std::uint32_t hash = 0;
    AttractorId id = Fate::unknown;
  };

  /// The cycles whose smallest states lie in one range. Where cycles are many, they lie close to
  /// their basins, so a thread stays in one section for a while and has it to itself.
  struct alignas(64) Section {
    tbb::spin_mutex mutex;
    std::size_t size = 0;
    /// An open hash table.
    std::vector<Slot> index = std::vector<Slot>(4);
    std::pmr::monotonic_buffer_resource cycle_states;
    /// The start and length of the index, which `prefetch` reads without the lock.
    alignas(64) std::atomic<std::uintptr_t> address = 0;
    std::atomic<std::size_t> slots = 0;

    void grow();
  };

  static std::uint32_t hash_of(StateIndex smallest);
  static std::size_t place_of(std::uint32_t hash, std::size_t slots) {
    return std::uint64_t{hash} * slots >> 32;
  }
  AttractorId add_record(std::span<const StateIndex> cycle, Section& section);

  std::uint64_t capacity_;
  std::uint64_t memory_limit_;
  std::size_t section_shift_;
  std::vector<Section> sections_;
  alignas(64) std::atomic<std::uint64_t> bytes_ = 0;
  alignas(64) tbb::concurrent_vector<Record, std::allocator<Record>> records_;
};

}  // namespace hopcube::space
