#include <csignal>

#include "cli/commands.hpp"
#include "cli/ranks.hpp"
#include "cli/terminal.hpp"

namespace {

void stop_cleanly(int signal) {
  hopcube::Output::remove_drafts();  // NOLINT(bugprone-signal-handler): it only calls unlink
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): run_program catches all
  using namespace hopcube::cli;
  // A closed pipe or a file size limit then fails a write, which is reported like any other.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
    // One that was ignored, as under nohup, stays so.
    if (std::signal(signal, stop_cleanly) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  const std::vector<MakeCommand> commands{
      make_analyze, make_graph,      make_trace,      make_verify, make_minimize, make_generate,
      make_store,   make_dummy_node, make_experiment, make_show,   make_merge,
  };
  const Exit status = run_program(argc, argv, commands);
  leave_ranks(status == Exit::refused);
  return static_cast<int>(status);
}
