#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

#include "hopcube/model/state.hpp"
#include "hopcube/runtime/zeroed_array.hpp"

namespace hopcube {

using AttractorId = std::uint32_t;

/// Where a state ends, and how many steps it is from that cycle.
struct Fate {
  static constexpr AttractorId unknown = ~AttractorId{0};

  AttractorId attractor;
  std::uint32_t depth;

  bool is_known() const { return attractor != unknown; }
};

/// A cache of fates that all threads share, at 8 bytes a slot. It may forget but never errs: a slot
/// is one atomic word, and its place and its key together spell out the whole state. So its size
/// changes the speed of a census and nothing else.
class Memo {
 public:
  Memo(std::size_t state_bits, std::size_t slot_bits)
      : slots_(std::size_t{1} << slot_bits), layout_(state_bits, slot_bits) {}

  /// The fate of each state, or an unknown one of depth 0. The cache misses of a call overlap.
  void look_up(std::span<const StateIndex> states, Fate* fates);

  void store(StateIndex state, Fate fate) {
    if (!layout_.has_room_for(fate)) return;
    std::atomic_ref(slots_[layout_.slot_of(state)])
        .store(layout_.word_of(state, fate), std::memory_order_release);
  }

  /// A word holds a key, an attractor and a depth, from its lowest bits up.
  class Layout {
   public:
    Layout(std::size_t state_bits, std::size_t slot_bits)
        : slot_bits_(slot_bits),
          key_bits_(state_bits - slot_bits + 1),
          attractor_bits_(std::min<std::size_t>(32, (64 - key_bits_) * 3 / 5)),
          depth_shift_(std::max<std::size_t>(32, key_bits_ + attractor_bits_)) {}

    /// Neighbouring states keep neighbouring slots, since they tend to be asked for together.
    std::uint64_t slot_of(StateIndex state) const {
      const std::uint64_t scatter = (state >> slot_bits_ & 0xffff'ffff) * 0x9E37'79B1;
      return (state ^ scatter) & low_bits(slot_bits_);
    }

    bool has_room_for(Fate fate) const {
      return std::uint64_t{fate.attractor} >> attractor_bits_ == 0 &&
             std::uint64_t{fate.depth} >> (64 - depth_shift_) == 0;
    }

    std::uint64_t word_of(StateIndex state, Fate fate) const {
      return key_of(state) | std::uint64_t{fate.attractor} << key_bits_ |
             std::uint64_t{fate.depth} << depth_shift_;
    }

    /// As depth << 32 | attractor, and without a branch, so that a loop of these is vector code.
    std::uint64_t fate_in(std::uint64_t word, StateIndex state) const {
      const std::uint64_t fate =
          (word >> depth_shift_) << 32 | (word >> key_bits_ & low_bits(attractor_bits_));
      return (word & low_bits(key_bits_)) == key_of(state) ? fate : Fate::unknown;
    }

   private:
    static std::uint64_t low_bits(std::size_t count) { return (std::uint64_t{1} << count) - 1; }
    /// What the slot leaves unsaid of the state, and a bit that is set in a used slot.
    std::uint64_t key_of(StateIndex state) const { return 2 * (state >> slot_bits_) + 1; }

    std::size_t slot_bits_;
    std::size_t key_bits_;
    std::size_t attractor_bits_;
    std::size_t depth_shift_;
  };

 private:
  ZeroedArray<std::uint64_t> slots_;
  Layout layout_;
};

}  // namespace hopcube
