#include "hopcube/runtime/resources.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <limits>

#include <sys/resource.h>
#include <tbb/info.h>
#include <unistd.h>

#include "hopcube/model/refusal.hpp"

namespace hopcube {
namespace {

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

std::uint64_t machine_memory() {
  std::ifstream info("/proc/meminfo");
  for (std::string word; info >> word;) {
    std::uint64_t kibibytes = 0;
    if (word == "MemAvailable:" && info >> kibibytes) return kibibytes * 1024;
  }
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

/// The tightest limit that `file` sets in a control group or any group above it.
std::uint64_t group_limit(const std::filesystem::path& root, std::filesystem::path group,
                          const char* file) {
  std::uint64_t limit = unlimited;
  for (;; group = group.parent_path()) {
    std::uint64_t bytes = 0;
    if (std::ifstream(root / group / file) >> bytes) limit = std::min(limit, bytes);
    if (group.empty()) return limit;
  }
}

std::uint64_t cgroup_memory() {
  std::uint64_t limit = unlimited;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::string group = line.substr(line.find(":/") + 2);
    if (line.starts_with("0::")) {
      limit = std::min(limit, group_limit("/sys/fs/cgroup", group, "memory.max"));
    } else if (line.find(":memory:") != std::string::npos) {
      limit = std::min(limit, group_limit("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes"));
    }
  }
  return limit;
}

/// What `ulimit -v` leaves for data, once libraries, stacks and malloc arenas have their share.
std::uint64_t address_space() {
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return unlimited;
  return limit.rlim_cur - std::min<std::uint64_t>(limit.rlim_cur / 2, 256 << 20);
}

}  // namespace

std::size_t Resources::thread_count() const {
  if (threads != 0) return threads;
  static const auto cores = static_cast<std::size_t>(tbb::info::default_concurrency());
  return cores;
}

std::uint64_t Resources::memory_limit() const {
  if (memory != 0) return memory;
  static const std::uint64_t share =
      std::min({machine_memory(), cgroup_memory(), address_space()}) / 4 * 3;
  return share;
}

void Resources::require_memory(double bytes, std::string_view what) const {
  const auto limit = static_cast<double>(memory_limit());
  if (bytes > limit) {
    throw Refusal("{} needs about {} of memory, but the limit is {}; --memory sets it", what,
                  format_bytes(bytes), format_bytes(limit));
  }
}

std::uint64_t parse_bytes(std::string_view text) {
  double size = 0;
  const char* const end = text.data() + text.size();
  std::string unit(std::from_chars(text.data(), end, size, std::chars_format::fixed).ptr, end);
  std::erase(unit, ' ');
  for (char& c : unit) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));

  const std::size_t power = unit.empty() ? 0 : std::string_view("BKMGT").find(unit.front());
  const std::string suffix = unit.empty() ? "" : unit.substr(1);
  if (power != std::string_view::npos && (suffix.empty() || suffix == "B" || suffix == "IB")) {
    size = std::ldexp(size, 10 * static_cast<int>(power));
    if (size >= 1 && size < 0x1p63) return static_cast<std::uint64_t>(size);
  }
  throw Refusal("'{}' is not a size: write it as 512M or 4G", text);
}

std::string format_bytes(double bytes) {
  for (const char* unit : {"B", "KiB", "MiB", "GiB", "TiB", "PiB"}) {
    if (bytes < 999.5) return fmt::format("{:.3g} {}", bytes, unit);
    bytes /= 1024;
  }
  return fmt::format("{:.3g} EiB", bytes);
}

}  // namespace hopcube
