// What the exact searches of this module share: their limits, and how they are stopped.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace hopcube {

/// The most parts that a search takes on.
constexpr std::size_t max_search_parts = 512;

struct SearchLimits {
  /// How many states to list. All of them are counted.
  std::size_t top = 10'000;
  /// Where counting one by one gives up, in a connected set of more than 30 parts.
  std::uint64_t max_count = 10'000'000;
  /// In seconds.
  std::optional<double> time_limit{};
  /// Set it, from a signal handler or another thread, to stop with what has been found.
  const std::atomic<bool>* interrupt = nullptr;
};

}  // namespace hopcube
