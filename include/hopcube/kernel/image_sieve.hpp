#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "hopcube/kernel/stepper.hpp"
#include "hopcube/runtime/resources.hpp"

namespace hopcube {

/// The 2^`bits` states from `first`, a multiple of that number, on.
struct Window {
  StateIndex first = 0;
  std::size_t bits = 0;

  std::uint64_t size() const { return std::uint64_t{1} << bits; }
};

struct SieveTables;

/// Finds the parallel updates that land in a window, and spends next to nothing on the states that
/// go elsewhere. So predecessors can be counted one window at a time, in little memory, and no two
/// windows share any work. Exact. Any number of threads may share one.
///
/// The states are cut into *tiles*: up to 256 low halves, each under every high half.
class ImageSieve {
 public:
  static constexpr std::size_t min_parts = 16;
  static constexpr std::size_t max_parts = 48;

  /// The bits of a window may be anything in this range. The sieve is cheapest in a wide window and
  /// counting in a narrow one; the widest here is about the best for the two together.
  static std::size_t widest_window(std::size_t parts);
  static std::size_t narrowest_window(std::size_t parts) { return widest_window(parts) - 3; }

  /// The memory that it takes to build one, which grows as the square root of the states.
  static double bytes(std::size_t parts);

  /// Requires `min_parts` to `max_parts` parts. The schedule of the rule is not used.
  ImageSieve(const Network& network, const Rule& rule, const Resources& resources);

  std::size_t tiles() const;
  std::span<const std::uint32_t> low_halves(std::size_t tile) const;
  std::size_t low_bits() const;

  /// Is given places in the window. Among them is a few percent of `Window::size`, for near misses.
  /// It may read `slack` entries past the end, which are places too.
  using Sink = std::function<void(std::span<const std::uint32_t> places)>;
  static constexpr std::size_t slack = 64;

  /// One thread's own.
  struct Scratch;
  static constexpr std::size_t scratch_bytes = 1 << 19;
  static std::shared_ptr<Scratch> make_scratch();

  /// Passes on the update of each state in the tile that lands in the window.
  void sift(Window window, std::size_t tile, Scratch& scratch, const Sink& sink) const;

 private:
  std::shared_ptr<const SieveTables> tables_;
};

}  // namespace hopcube
