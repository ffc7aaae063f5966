#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <limits>
#include <optional>
#include <string_view>

#include "hopcube/minima/search.hpp"
#include "hopcube/runtime/parallel.hpp"

namespace hopcube::minima {

/// Runs the binary search trees of one job: shares them among threads, reports their progress and
/// says when to stop. The time limit counts from construction.
class TreeWalk {
 public:
  /// Refuses a time limit that is not positive, and limits of zero.
  TreeWalk(const SearchLimits& limits, const Resources& resources);

  const SearchLimits& limits() const { return limits_; }
  /// Refuses a list that has grown as long as memory allows.
  void check_listed(std::size_t states) const;
  /// Where counting gives up in a component of this many spins.
  std::uint64_t max_count(std::size_t spins) const;
  /// The memory that each thread may take for scratch.
  double bytes_a_thread() const;

  /// Runs `search`, which may call the functions below, on as many threads as have room for a path
  /// from the root. Refuses it if none has.
  void run(std::string_view phase, std::size_t spins, double path_bytes,
           const std::function<void()>& search);
  /// Runs both, perhaps at once.
  void fork(const std::function<void()>& first, const std::function<void()>& second) const;
  /// Notes that a subtree at this depth is done.
  void close(std::size_t depth);

  /// Whether to leave the rest undone. Reads the clock.
  bool must_stop();
  /// Whether a search has been told to stop.
  bool stopped() const { return stopped_; }

 private:
  SearchLimits limits_;
  const Resources& resources_;
  std::size_t room_ = std::numeric_limits<std::size_t>::max();
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::optional<Progress> progress_;
  bool parallel_ = false;
  std::atomic<bool> stopped_ = false;
};

}  // namespace hopcube::minima
