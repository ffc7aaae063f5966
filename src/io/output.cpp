#include "hopcube/io/output.hpp"

#include <array>
#include <atomic>
#include <cerrno>
#include <cstring>

#include <unistd.h>

#include "hopcube/io/files.hpp"
#include "hopcube/io/write.hpp"
#include "hopcube/model/refusal.hpp"

namespace hopcube {
namespace {

/// The names of the drafts, in a form that a signal handler may read. No command has more at once.
std::array<std::atomic<const char*>, 16> drafts;

void swap_draft(const char* from, const char* to) {
  for (std::atomic<const char*>& slot : drafts) {
    const char* expected = from;
    if (slot.compare_exchange_strong(expected, to)) return;
  }
}

}  // namespace

void Output::remove_drafts() {
  for (const std::atomic<const char*>& slot : drafts) {
    if (const char* const draft = slot) unlink(draft);
  }
}

void Output::forget_draft() {
  swap_draft(draft_.c_str(), nullptr);
  draft_.clear();
}

Output::Output(const std::filesystem::path& path) : path_(path) {
  if (path == "-") {
    file_ = stdout;
    return;
  }
  InputGuard::check_output(path);
  // Renaming over a device, a pipe or a link would replace it instead of writing to it.
  std::error_code error;
  const bool replaces = is_regular_file(path, error);
  if (replaces && access(path.c_str(), W_OK) != 0) fail();
  if (replaces || !exists(path, error)) {
    if (is_symlink(path, error)) path_ = weakly_canonical(path);
    draft_ = fmt::format("{}.{}.part", path_.string(), getpid());
  }
  if (!draft_.empty()) swap_draft(nullptr, draft_.c_str());
  file_ = std::fopen((draft_.empty() ? path_ : draft_).c_str(), "wb");
  if (file_ == nullptr) {
    forget_draft();
    fail();
  }
  // A private file stays private when it is replaced.
  if (replaces) permissions(draft_, status(path_, error).permissions(), error);
}

Output::~Output() {
  if (file_ != nullptr && file_ != stdout) std::fclose(file_);
  if (!draft_.empty()) std::remove(draft_.c_str());
  forget_draft();
}

void Output::write(std::string_view text) {
  constexpr std::size_t capacity = 1 << 16;
  if (file_ == nullptr || buffer_.size() + text.size() < capacity) {
    buffer_ += text;
    return;
  }
  send(buffer_);
  buffer_.clear();
  send(text);
}

void Output::sync() {
  if (draft_.empty()) return;
  send(take());
  if (std::fflush(file_) != 0 || fsync(fileno(file_)) != 0) fail();
}

void Output::commit() {
  if (file_ == nullptr) return;
  // The file may have been read since it was opened.
  InputGuard::check_output(path_);
  send(take());
  if (std::fflush(file_) != 0) fail();
  if (file_ != stdout && std::fclose(std::exchange(file_, nullptr)) != 0) fail();
  if (!draft_.empty() && std::rename(draft_.c_str(), path_.c_str()) != 0) fail();
  forget_draft();
}

void Output::send(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), file_) != text.size()) fail();
}

void Output::fail() const {
  const char* const cause = std::strerror(errno);
  throw Refusal("cannot write {}: {}", path_ == "-" ? "standard output" : printable(path_.string()),
                cause);
}

void make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  create_directories(folder, error);
  if (!error && access(folder.c_str(), W_OK) != 0) error.assign(errno, std::generic_category());
  if (error) throw Refusal("cannot write into {}: {}", folder.string(), error.message());
}

}  // namespace hopcube
