#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace hopcube {

/// Told the phase of a long job and the fraction of it done, about ten times a second, from any of
/// its threads but never from two at once. It may throw to cancel the job.
using OnProgress = std::function<void(std::string_view phase, double done)>;

/// What a job may use. No result depends on the number of threads.
struct Resources {
  /// 0 for every core that the process may use.
  std::size_t threads = 0;
  /// A cap in bytes; 0 for three quarters of what the machine and its cgroup have free.
  std::uint64_t memory = 0;
  OnProgress on_progress{};

  Resources reporting_to(const OnProgress& listener) const { return {threads, memory, listener}; }

  std::size_t thread_count() const;
  std::uint64_t memory_limit() const;

  /// Refuses, with both figures, if `what` needs more bytes than the limit.
  void require_memory(double bytes, std::string_view what) const;
};

/// Reads "512M", "4G", "1.5GiB" or a plain count of bytes. Units are powers of 1024.
std::uint64_t parse_bytes(std::string_view text);

/// "512 MiB", "1.5 GiB".
std::string format_bytes(double bytes);

}  // namespace hopcube
