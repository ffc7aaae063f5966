#include "minima/tree_walk.hpp"

#include <algorithm>
#include <limits>

#include <tbb/parallel_invoke.h>

#include "hopcube/model/refusal.hpp"

namespace hopcube::minima {
namespace {

/// A tree over fewer spins is done before threads have started.
constexpr std::size_t spins_worth_threads = 26;
constexpr std::size_t always_counted_spins = 30;
constexpr std::size_t bytes_per_listed_state = 1024;
constexpr std::uint64_t whole_tree = std::uint64_t{1} << 62;

}  // namespace

TreeWalk::TreeWalk(const SearchLimits& limits, const Resources& resources)
    : limits_(limits), resources_(resources) {
  if (limits.time_limit && !(*limits.time_limit > 0)) {
    throw Refusal("the time limit must be a positive number of seconds");
  }
  if (limits.top == 0 || limits.max_count == 0) {
    throw Refusal("--top and --max-count must be at least 1");
  }
  // A huge `top` only means "all", so the lists are capped and refused if they get that far.
  if (limits.top > SearchLimits{}.top) {
    room_ = resources.memory_limit() / bytes_per_listed_state;
    limits_.top = std::min(limits.top, room_ + 1);
  }
}

void TreeWalk::check_listed(std::size_t states) const {
  if (states > room_) throw Refusal("the states to list do not fit in memory; lower --top");
}

std::uint64_t TreeWalk::max_count(std::size_t spins) const {
  return spins <= always_counted_spins ? std::numeric_limits<std::uint64_t>::max()
                                       : limits_.max_count;
}

double TreeWalk::bytes_a_thread() const {
  return static_cast<double>(resources_.memory_limit()) / 2 /
         static_cast<double>(resources_.thread_count());
}

void TreeWalk::run(std::string_view phase, std::size_t spins, double path_bytes,
                   const std::function<void()>& search) {
  resources_.require_memory(path_bytes, "this search");
  Resources allowed = resources_;
  allowed.threads = static_cast<std::size_t>(
      std::clamp(static_cast<double>(resources_.memory_limit()) / 2 / path_bytes, 1.0,
                 static_cast<double>(resources_.thread_count())));
  progress_.emplace(resources_, phase, whole_tree);
  parallel_ = spins >= spins_worth_threads && allowed.threads > 1;
  if (parallel_) return run_in_arena(allowed, search);
  search();
}

void TreeWalk::fork(const std::function<void()>& first, const std::function<void()>& second) const {
  // TBB keeps the last function for the caller and offers the other to idle threads.
  if (parallel_) return tbb::parallel_invoke(second, first);
  first();
  second();
}

void TreeWalk::close(std::size_t depth) {
  progress_->advance(whole_tree >> std::min<std::size_t>(depth, 63));
}

bool TreeWalk::must_stop() {
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  if ((limits_.time_limit && elapsed.count() > *limits_.time_limit) ||
      (limits_.interrupt != nullptr && *limits_.interrupt)) {
    stopped_ = true;
  }
  return stopped_;
}

}  // namespace hopcube::minima
