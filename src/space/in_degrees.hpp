#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "hopcube/runtime/zeroed_array.hpp"

#include "space/images.hpp"

namespace hopcube::space {

/// Counts the predecessors of each state in a byte, so that each image is followed once and not
/// once for every predecessor. Only about one state in seven is an image.
///
/// The counters are divided among the workers, which post each other what is not their own. That
/// is twice as fast as atomic increments, and keeps a cache line on one core.
///
/// Where a byte a state does not fit, the counters cover one *window* of the states at a time, and
/// the successors that fall outside it are dropped until their turn.
class InDegrees {
 public:
  static constexpr std::size_t min_bits = 12;
  static constexpr std::size_t max_bits = 32;
  /// States that `drain` covers at once.
  static constexpr std::size_t drain_size = 4096;

  /// The top `window_bits` of a state choose its window.
  InDegrees(const OrbitMap& map, std::size_t workers, std::size_t window_bits);

  std::uint64_t window_size() const { return counters_.size(); }
  /// Turns to the window that starts at this state. The last one must have been drained.
  void open_window(StateIndex start) { window_start_ = start; }

  /// Counts the successors of a chunk. A counter that fills up spills into `spilled`.
  void count(std::size_t worker, std::uint64_t chunk, Images& spilled);

  /// Counts all that a worker has not yet posted. Call it for every worker before draining.
  void flush(std::size_t worker, Images& spilled);

  /// Appends the states with a count among `drain_size` from `first` on, and zeroes those counts.
  /// Returns which states those were, 64 to a word, until the worker's next call.
  std::span<const std::uint64_t> drain(std::size_t worker, StateIndex first, Images& images);

 private:
  using Parcel = std::vector<std::uint32_t>;

  struct alignas(64) Mailbox {
    std::mutex posting;
    std::vector<Parcel> parcels;
    /// Held by whoever is counting in this share of the counters.
    std::mutex counting;
  };

  struct alignas(64) Worker {
    std::vector<StateIndex> successors;
    /// For each level of `route`, room for the two halves of a split.
    std::vector<std::uint32_t> halves;
    /// By mailbox.
    std::vector<Parcel> unposted;
    std::vector<std::uint64_t> marks;
  };

  void route(std::size_t worker, std::span<const std::uint32_t> states, std::size_t level,
             std::size_t mailbox, Images& spilled);
  void post(std::size_t worker, std::size_t mailbox, bool must_count, Images& spilled);
  void increment(Parcel& parcel, Images& spilled);

  const OrbitMap& map_;
  std::size_t chunk_size_;
  std::size_t window_bits_;
  StateIndex window_start_ = 0;
  /// The next bits of a state, which choose its mailbox.
  std::size_t mailbox_bits_;
  std::size_t parcel_size_;
  ZeroedArray<std::uint8_t> counters_;
  std::vector<Mailbox> mailboxes_;
  std::vector<Worker> workers_;
};

}  // namespace hopcube::space
