#include "hopcube/runtime/parallel.hpp"

#include <algorithm>
#include <optional>

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace hopcube {

void run_in_arena(const Resources& resources, const std::function<void()>& job) {
  constexpr auto parallelism = tbb::global_control::max_allowed_parallelism;
  const std::size_t threads = resources.thread_count();
  // TBB starts no more threads than there are cores unless it is told to.
  std::optional<tbb::global_control> oversubscription;
  if (threads > Resources{}.thread_count()) oversubscription.emplace(parallelism, threads);
  tbb::task_arena(static_cast<int>(threads)).execute(job);
}

void parallel_for(const Resources& resources, std::string_view phase, std::uint64_t count,
                  const std::function<void(std::uint64_t, std::size_t)>& body) {
  Progress progress(resources, phase, count);
  std::atomic<std::uint64_t> next = 0;
  const auto work = [&](std::size_t worker) {
    try {
      for (std::uint64_t task = next++; task < count; task = next++) {
        body(task, worker);
        progress.advance();
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  const std::size_t workers = count <= 1 ? 1 : std::min(resources.thread_count(), count);
  if (workers == 1) return work(0);
  run_in_arena(resources, [&] { tbb::parallel_for(std::size_t{0}, workers, work); });
}

Progress::Progress(const Resources& resources, std::string_view phase, std::uint64_t total)
    : resources_(resources), phase_(phase), total_(std::max<std::uint64_t>(total, 1)) {}

void Progress::advance(std::uint64_t amount) {
  if (!resources_.on_progress) return;
  const std::uint64_t done = done_ += amount;
  const std::unique_lock lock(reporting_, std::try_to_lock);
  const auto now = std::chrono::steady_clock::now();
  if (!lock) return;
  if (cancelled_) std::rethrow_exception(cancelled_);
  if (now - last_report_ < std::chrono::milliseconds(100)) return;
  last_report_ = now;
  try {
    resources_.on_progress(phase_, static_cast<double>(done) / static_cast<double>(total_));
  } catch (...) {
    cancelled_ = std::current_exception();
    throw;
  }
}

}  // namespace hopcube
