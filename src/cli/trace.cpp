#include "hopcube/trajectory/trace.hpp"

#include "cli/commands.hpp"
#include "cli/ensemble_options.hpp"
#include "cli/network_options.hpp"
#include "cli/options.hpp"

namespace hopcube::cli {
namespace {

class TraceCommand : public Command {
 public:
  explicit TraceCommand(FrontEnd& front_end)
      : Command(front_end, "trace", "Follow one start to its cycle, at any size",
                "hopcube trace examples/braided_hermitian_4.csv --from '[1+i 1+i -1+i 1-i]'") {
    add_network_options(*this, source_);
    text("--from", "STATE", "The start (default: drawn from the seed and trial)", from_);
    number("--seed", "S", "For the start and any random order (default: 0)", options_.seed);
    number("--trial", "K", "The trial of the experiment with this seed (default: 0)",
           options_.trial);
    add_schedule_options(*this, options_.schedule, options_.max_steps);
    flag("--summary", "Leave out the steps, and run in constant memory", options_.summary);
    flag("--json", "Print JSON", json_);
    add_resource_options(*this, resources_);
  }

  Exit run() override {
    const Network network = read_network(source_);
    if (!from_.empty()) options_.start = parse_state(from_, network.alphabet(), network.neurons());
    Trace result = trace(network, options_, resources_);
    write_result("-",
                 [&](Output& out) { json_ ? write_json(out, result) : write_text(out, result); });
    hand_over(std::move(result));
    return Exit::done;
  }

 private:
  NetworkSource source_;
  TraceOptions options_;
  Resources resources_;
  std::string from_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_trace(FrontEnd& front_end) {
  return std::make_unique<TraceCommand>(front_end);
}

}  // namespace hopcube::cli
