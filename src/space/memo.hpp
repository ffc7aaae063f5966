#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "hopcube/runtime/zeroed_array.hpp"

#include "space/registry.hpp"

namespace hopcube::space {

/// Where a state ends, and how many steps it is from that cycle.
struct Fate {
  AttractorId attractor;
  std::uint32_t depth;
};

/// A cache of fates that all threads share, at 8 bytes a slot. It may forget but never errs: a slot
/// is one atomic word, and its place and its tag together spell out the whole state. So its size
/// changes the speed of a census and nothing else.
class Memo {
 public:
  Memo(std::size_t state_bits, std::size_t slot_bits)
      : slots_(std::size_t{1} << slot_bits), view_(slots_.data(), state_bits, slot_bits) {}

  /// A handle to hold by value, so that a hot loop keeps it in registers.
  class View {
   public:
    View(std::uint64_t* slots, std::size_t state_bits, std::size_t slot_bits)
        : slots_(slots),
          slot_bits_(slot_bits),
          key_bits_(state_bits - slot_bits + 1),
          attractor_bits_(std::min<std::size_t>(32, (64 - key_bits_) * 3 / 5)),
          depth_shift_(std::max<std::size_t>(32, key_bits_ + attractor_bits_)) {}

    /// The word in the state's slot. Fetch many before reading any, so that the misses overlap.
    std::uint64_t fetch(StateIndex state) const {
      return slot_of(state).load(std::memory_order_acquire);
    }

    /// Whether the word is about this state.
    bool holds(std::uint64_t word, StateIndex state) const {
      return (word & low_bits(key_bits_)) == key_of(state);
    }

    Fate fate_in(std::uint64_t word) const {
      return {static_cast<AttractorId>(word >> key_bits_ & low_bits(attractor_bits_)),
              static_cast<std::uint32_t>(word >> depth_shift_)};
    }

    void store(StateIndex state, Fate fate) const {
      const std::uint64_t attractor = fate.attractor;
      const std::uint64_t depth = fate.depth;
      if (attractor >> attractor_bits_ != 0 || depth >> (64 - depth_shift_) != 0) return;
      slot_of(state).store(key_of(state) | attractor << key_bits_ | depth << depth_shift_,
                           std::memory_order_release);
    }

   private:
    /// Neighbouring states keep neighbouring slots, since they tend to be asked for together.
    std::atomic_ref<std::uint64_t> slot_of(StateIndex state) const {
      const std::uint64_t scatter = scramble(state >> slot_bits_, 40);
      return std::atomic_ref(slots_[(state ^ scatter) & low_bits(slot_bits_)]);
    }

    static std::uint64_t low_bits(std::size_t count) { return (std::uint64_t{1} << count) - 1; }
    /// The tag, and a bit that tells a used slot from an empty one.
    std::uint64_t key_of(StateIndex state) const { return 2 * (state >> slot_bits_) + 1; }

    std::uint64_t* slots_;
    std::size_t slot_bits_;
    std::size_t key_bits_;
    std::size_t attractor_bits_;
    std::size_t depth_shift_;
  };

  View view() const { return view_; }

 private:
  ZeroedArray<std::uint64_t> slots_;
  View view_;
};

}  // namespace hopcube::space
