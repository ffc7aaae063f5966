#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <string_view>

#include "hopcube/runtime/resources.hpp"

namespace hopcube {

/// Runs `job` in a TBB arena of `resources.thread_count()` threads, for code that calls TBB itself.
void run_in_arena(const Resources& resources, const std::function<void()>& job);

/// Calls `body(task, worker)` for each task below `count`, handing tasks out in rising order, and
/// reports progress under the name `phase`. `worker` is below `resources.thread_count()` and no
/// two calls share one at a time, so it can index scratch space. An exception stops the loop and
/// is thrown again here. A single task or thread runs on the caller, at no cost.
void parallel_for(const Resources& resources, std::string_view phase, std::uint64_t count,
                  const std::function<void(std::uint64_t task, std::size_t worker)>& body);

/// Passes the progress of one phase to `Resources::on_progress`, at the pace promised there.
class Progress {
 public:
  Progress(const Resources& resources, std::string_view phase, std::uint64_t total);

  /// Safe from any thread. Reads the clock, so call it per task and not per state. Once the
  /// listener has thrown, this throws the same to the other threads.
  void advance(std::uint64_t amount = 1);

 private:
  const Resources& resources_;
  std::string_view phase_;
  std::uint64_t total_;
  std::atomic<std::uint64_t> done_ = 0;
  std::mutex reporting_;
  std::exception_ptr cancelled_;
  std::chrono::steady_clock::time_point last_report_ = std::chrono::steady_clock::now();
};

}  // namespace hopcube
