// Reading whole files, and keeping outputs off them.
#pragma once

#include <filesystem>
#include <string>

namespace hopcube {

/// The bytes of a file, or of standard input if `path` is "-". Refuses a file past the limit.
std::string read_bytes(const std::string& path);

/// The same for a text file, without a byte order mark and with every line ended by "\n" alone.
/// Refuses text that is not UTF-8.
std::string read_text(const std::string& path);

/// The path as a message names it: "standard input" for "-".
std::string input_name(const std::string& path);

/// While one lives, an `Output` refuses to replace any file that has been read, under whatever
/// name. The command line holds one for its whole run. There is at most one at a time.
class InputGuard {
 public:
  InputGuard();
  InputGuard(const InputGuard&) = delete;
  InputGuard& operator=(const InputGuard&) = delete;
  ~InputGuard();

  /// Refuses `path` if it is a guarded input. Call it to fail before a long job and not after.
  static void check_output(const std::filesystem::path& path);
};

}  // namespace hopcube
