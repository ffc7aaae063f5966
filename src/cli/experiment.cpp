#include "hopcube/experiment/experiment.hpp"

#include "hopcube/model/refusal.hpp"

#include "cli/commands.hpp"
#include "cli/ensemble_options.hpp"
#include "cli/options.hpp"

namespace hopcube::cli {
namespace {

class ExperimentCommand : public Command {
 public:
  explicit ExperimentCommand(CLI::App& program)
      : Command(
            program, "experiment", "Cycle lengths over an ensemble of random networks",
            "hopcube experiment arbitrary --real-part symmetric:positive -n 5..70 --count 40000"),
        ensemble_(*this, options_.ensemble, options_.neurons) {
    number("--count", "K", "Networks to draw (default: 10000, or 1000 if exhaustive)",
           options_.count, 1);
    number("--seed", "S", "The seed (default: 0)", options_.seed);
    add_schedule_options(*this, options_.schedule, options_.max_steps);
    flag("--exhaustive", "A census of each network, in place of one start", options_.exhaustive);
    choice("--format", "What to print", format_);
    flag("--json", "The same as --format json", json_);
    text("--out", "DIR", "Also write the tables as CSV, the JSON and the plot here", out_);
    add_resource_options(*this, resources_);
  }

  Exit run() override {
    ensemble_.finish();
    if (json_ && given("--format")) throw Refusal("give --json or --format, not both");
    options_.check();
    if (!out_.empty()) make_folder(out_);
    const Experiment result = run_experiment(options_, resources_);
    if (!out_.empty()) write_folder(out_, result);
    write_result(
        "-", [&](Output& out) { write_as(out, result, json_ ? ExperimentFormat::json : format_); });
    return Exit::done;
  }

 private:
  ExperimentOptions options_;
  EnsembleOptions ensemble_;
  Resources resources_;
  ExperimentFormat format_ = ExperimentFormat::text;
  bool json_ = false;
  std::string out_;
};

}  // namespace

std::unique_ptr<Command> make_experiment(CLI::App& program) {
  return std::make_unique<ExperimentCommand>(program);
}

}  // namespace hopcube::cli
