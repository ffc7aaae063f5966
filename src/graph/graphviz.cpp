// Graphviz runs as a program and is not linked: loading its libraries would slow every start of
// hopcube, and a layout inside this process could not be stopped.
#include "graph/graphviz.hpp"

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <memory>
#include <thread>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "hopcube/io/write.hpp"
#include "hopcube/model/refusal.hpp"
#include "hopcube/runtime/parallel.hpp"

namespace hopcube::graph {
namespace {

constexpr std::chrono::seconds time_limit{30};

/// A nameless file, which unlike a pipe cannot fill up while the other side waits.
class ScratchFile {
 public:
  explicit ScratchFile(std::string_view text = "") : file_(std::tmpfile(), &std::fclose) {
    if (!file_ || std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size() ||
        std::fseek(file_.get(), 0, SEEK_SET) != 0) {
      throw Refusal("cannot write a temporary file for Graphviz: {}", std::strerror(errno));
    }
  }

  int descriptor() const { return fileno(file_.get()); }

  std::string text() const {
    std::string text;
    std::array<char, 1 << 16> buffer{};
    for (ssize_t got = 1; got > 0;) {
      got = pread(descriptor(), buffer.data(), buffer.size(), static_cast<off_t>(text.size()));
      if (got > 0) text.append(buffer.data(), static_cast<std::size_t>(got));
    }
    return text;
  }

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

/// The running program, which is ended if it is still there when this goes.
class DotProcess {
 public:
  /// The files become its standard input, output and error.
  DotProcess(const std::array<ScratchFile, 3>& files, std::string_view format) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < 3; ++stream) {
      posix_spawn_file_actions_adddup2(&actions, files[stream].descriptor(), stream);
    }
    std::string program = "dot";
    std::string option = fmt::format("-T{}", format);
    const std::array<char*, 3> arguments{program.data(), option.data(), nullptr};
    const int error = posix_spawnp(&id_, "dot", &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
      throw Refusal(
          "cannot run Graphviz's dot to draw ({}). Install it, on Debian or Ubuntu with 'apt "
          "install graphviz'; --format dot works without it",
          std::strerror(error));
    }
  }
  DotProcess(const DotProcess&) = delete;
  DotProcess& operator=(const DotProcess&) = delete;

  ~DotProcess() {
    if (!is_running()) return;
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }

  bool is_running() {
    ended_ = ended_ || waitpid(id_, &status_, WNOHANG) != 0;
    return !ended_;
  }
  bool succeeded() const { return status_ == 0; }

 private:
  pid_t id_ = 0;
  int status_ = 0;
  bool ended_ = false;
};

}  // namespace

std::string draw_with_graphviz(std::string_view dot, std::string_view format,
                               const Resources& resources) {
  const std::array<ScratchFile, 3> files{ScratchFile(dot), ScratchFile(), ScratchFile()};
  DotProcess process(files, format);
  Progress progress(resources, "drawing", 1);
  const auto deadline = std::chrono::steady_clock::now() + time_limit;
  while (process.is_running()) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw Refusal("Graphviz did not finish in {} s; select less, or use --format dot",
                    time_limit.count());
    }
    progress.advance(0);
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  if (!process.succeeded()) {
    const std::string message = files[2].text();
    throw Refusal("Graphviz failed ({}); --format dot works without it",
                  printable(message.substr(0, message.find('\n'))));
  }
  return files[1].text();
}

}  // namespace hopcube::graph
