#include "hopcube/io/stream.hpp"

#include <algorithm>
#include <vector>

#include "hopcube/runtime/parallel.hpp"

namespace hopcube {

void write_in_order(Output& output, const Resources& resources, std::uint64_t count,
                    std::uint64_t piece,
                    const std::function<void(std::string&, std::uint64_t, std::uint64_t)>& append) {
  const std::uint64_t round =
      std::min(8 * std::min<std::uint64_t>(resources.thread_count(), 8), count / piece + 1);
  const Resources quiet{.threads = round > 1 ? resources.threads : 1};
  Progress progress(resources, "writing", count);
  std::vector<std::string> ready(round);
  std::vector<std::string> next(round);
  const auto write_ready = [&] {
    for (const std::string& text : ready) output.write(text);
  };
  for (std::uint64_t start = 0; start < count; start += round * piece) {
    // While one task writes the pieces of the last round, the others format those of the next.
    parallel_for(quiet, "", round + 1, [&](std::uint64_t task, std::size_t) {
      if (task == 0) return write_ready();
      // A local string keeps its length off the cache lines that other threads write.
      std::string text = std::move(next[task - 1]);
      text.clear();
      const std::uint64_t first = std::min(count, start + (task - 1) * piece);
      append(text, first, std::min(count, first + piece));
      next[task - 1] = std::move(text);
    });
    ready.swap(next);
    progress.advance(round * piece);
  }
  write_ready();
}

}  // namespace hopcube
