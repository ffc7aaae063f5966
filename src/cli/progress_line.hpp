#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace hopcube::cli {

/// Shows a job's phase, progress and time left on one line of the terminal.
class ProgressLine {
 public:
  void operator()(std::string_view phase, double done);

  /// The line alone, for showing elsewhere. Empty in a job's first second.
  std::string text(std::string_view phase, double done);

  /// Erases the line, if one is showing. Call it before printing anything else.
  static void clear();

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point job_start_ = Clock::now();
  std::string phase_;
  Clock::time_point phase_start_;
  double done_at_start_ = 0;
};

}  // namespace hopcube::cli
