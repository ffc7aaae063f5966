// Reading whole files, and keeping outputs off them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <utility>

namespace hopcube {

/// The bytes of a file, or of standard input if `path` is "-". Refuses a file past the limit.
std::string read_bytes(const std::string& path);

/// The same for a text file, without a byte order mark and with every line ended by "\n" alone.
/// Refuses text that is not UTF-8.
std::string read_text(const std::string& path);

/// The path as a message names it: "standard input" for "-".
std::string input_name(const std::string& path);

/// While one lives, an `Output` on its thread refuses to replace any file that the thread has read,
/// under whatever name. Each front end holds one for the whole of a subcommand.
class InputGuard {
 public:
  InputGuard();
  InputGuard(const InputGuard&) = delete;
  InputGuard& operator=(const InputGuard&) = delete;
  ~InputGuard();

  /// Refuses `path` if it is a guarded input. Call it to fail before a long job and not after.
  static void check_output(const std::filesystem::path& path);

  /// Files are told apart by device and inode, which sees through links and redirection.
  void add(std::uint64_t device, std::uint64_t inode) { inputs_.emplace(device, inode); }

 private:
  InputGuard* outer_;
  std::set<std::pair<std::uint64_t, std::uint64_t>> inputs_;
};

}  // namespace hopcube
