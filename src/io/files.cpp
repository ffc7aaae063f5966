#include "hopcube/io/files.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <utility>

#include <sys/stat.h>

#include "hopcube/io/limits.hpp"
#include "hopcube/io/write.hpp"
#include "hopcube/model/refusal.hpp"

#include "io/utf8.hpp"

namespace hopcube {
namespace {

thread_local InputGuard* current_guard = nullptr;

[[noreturn]] void cannot_read(const std::string& path, std::string_view cause) {
  throw Refusal("cannot read {}: {}", input_name(path), cause);
}

void check_file_size(const std::string& path, std::size_t bytes) {
  if (bytes <= limits::file_bytes) return;
  cannot_read(path, fmt::format("it is larger than the limit of {} MiB", limits::file_bytes >> 20));
}

}  // namespace

std::string input_name(const std::string& path) {
  return path == "-" ? "standard input" : printable(path);
}

std::string read_bytes(const std::string& path) {
  const auto close = [](std::FILE* file) { return file == stdin ? 0 : std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(
      path == "-" ? stdin : std::fopen(path.c_str(), "rb"));
  struct stat status {};
  if (!file || fstat(fileno(file.get()), &status) != 0) cannot_read(path, std::strerror(errno));
  std::string bytes;
  if (S_ISREG(status.st_mode)) {
    if (current_guard != nullptr) current_guard->add(status.st_dev, status.st_ino);
    check_file_size(path, status.st_size);
    bytes.reserve(status.st_size);
  }
  char block[1 << 16];
  while (const std::size_t count = std::fread(block, 1, sizeof block, file.get())) {
    check_file_size(path, bytes.size() + count);
    bytes.append(block, count);
  }
  if (std::ferror(file.get()) != 0) cannot_read(path, std::strerror(errno));
  return bytes;
}

std::string read_text(const std::string& path) {
  std::string bytes = read_bytes(path);
  return within(input_name(path), [&] { return io::to_text(std::move(bytes)); });
}

InputGuard::InputGuard() : outer_(std::exchange(current_guard, this)) {}

InputGuard::~InputGuard() { current_guard = outer_; }

void InputGuard::check_output(const std::filesystem::path& path) {
  struct stat status {};
  if (path == "-" || stat(path.c_str(), &status) != 0) return;
  if (current_guard != nullptr && current_guard->inputs_.contains({status.st_dev, status.st_ino})) {
    throw Refusal("{} is an input, and is not overwritten; name another output",
                  printable(path.string()));
  }
}

}  // namespace hopcube
