#pragma once

#include <cstdio>
#include <filesystem>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/core.h>

namespace hopcube {

/// A buffered destination for results: standard output, a file or a string.
///
/// A file appears whole, at `commit`, or not at all. A failed write is refused with its cause.
class Output {
 public:
  /// Collects the text, for `take`.
  Output() = default;
  /// Writes to `path`, or to standard output if it is "-".
  explicit Output(const std::filesystem::path& path);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  void write(std::string_view text);

  template <class... Args>
  void print(fmt::format_string<Args...> format, Args&&... args) {
    write(fmt::format(format, std::forward<Args>(args)...));
  }

  /// Waits until all that was written is on the disk, so that a power cut cannot lose it.
  void sync();

  /// Writes out what is buffered and puts the file in place.
  void commit();

  /// The text collected by a default-constructed output.
  std::string take() { return std::exchange(buffer_, {}); }

  /// Deletes the unfinished files of all outputs, for a signal handler that ends the program.
  static void remove_drafts();

 private:
  /// Takes the draft off the list of `remove_drafts`.
  void forget_draft();
  void send(std::string_view text);
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  /// Where the file grows until `commit`; empty for a stream or a device.
  std::filesystem::path draft_;
  std::FILE* file_ = nullptr;
  std::string buffer_;
};

/// Makes a folder for outputs, with its parents, unless it exists. Refuses one that is read-only.
void make_folder(const std::filesystem::path& folder);

}  // namespace hopcube
