#include "cli/progress_line.hpp"

#include <atomic>
#include <cstdio>

#include <fmt/core.h>

#include "hopcube/io/text.hpp"

namespace hopcube::cli {
namespace {

std::atomic<bool> line_showing = false;

}  // namespace

std::string ProgressLine::text(std::string_view phase, double done) {
  const auto now = Clock::now();
  if (phase != phase_ || done < done_at_start_) {
    phase_ = phase;
    phase_start_ = now;
    done_at_start_ = done;
  }
  if (now - job_start_ < std::chrono::seconds(1) || done <= done_at_start_) return "";
  const double elapsed = std::chrono::duration<double>(now - phase_start_).count();
  const double left = elapsed * (1 - done) / (done - done_at_start_);
  return fmt::format("{}: {:.1f}%, {} left", phase, 100 * done, format_duration(left));
}

void ProgressLine::operator()(std::string_view phase, double done) {
  const std::string line = text(phase, done);
  if (line.empty()) return;
  std::fputs(fmt::format("\r{}\033[K", line).c_str(), stderr);
  line_showing = true;
}

void ProgressLine::clear() {
  if (line_showing.exchange(false)) std::fputs("\r\033[K", stderr);
}

}  // namespace hopcube::cli
