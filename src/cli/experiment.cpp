#include "hopcube/cluster/jobs.hpp"
#include "hopcube/model/refusal.hpp"

#include "cli/commands.hpp"
#include "cli/ensemble_options.hpp"
#include "cli/options.hpp"
#include "cli/results.hpp"
#include "cli/split_options.hpp"

namespace hopcube::cli {
namespace {

class ExperimentCommand : public Command {
 public:
  explicit ExperimentCommand(FrontEnd& front_end)
      : Command(
            front_end, "experiment", "Cycle lengths over an ensemble of random networks",
            "hopcube experiment arbitrary --real-part symmetric:positive -n 5..70 --count 40000"),
        ensemble_(*this, options_.ensemble, options_.neurons) {
    number("--count", "K", "Networks to draw (default: 10000, or 1000 if exhaustive)",
           options_.count, 1);
    number("--seed", "S", "The seed (default: 0)", options_.seed);
    add_schedule_options(*this, options_.schedule, options_.max_steps);
    flag("--exhaustive", "A census of each network, in place of one start", options_.exhaustive);
    choice("--format", "What to print", result_.format);
    flag("--json", "The same as --format json", result_.json);
    text("-o,--out", "DIR", "Also write the tables as CSV, the JSON and the plot here",
         result_.folder);
    split_.add_to(*this);
    add_resource_options(*this, resources_);
  }

  bool uses_ranks() const override { return true; }

  Exit run() override {
    ensemble_.finish();
    if (result_.json && given("--format")) throw Refusal("give --json or --format, not both");
    options_.check();
    if (!result_.folder.empty()) make_folder(result_.folder);
    if (!split_.wanted()) return result_.show(run_experiment(options_, resources_));
    ExperimentJob job(options_, SplitOptions::share(resources_));
    return split_.run(job, result_.folder, resources_) ? result_.show(job.finish()) : Exit::done;
  }

 private:
  ExperimentOptions options_;
  EnsembleOptions ensemble_;
  Resources resources_;
  SplitOptions split_;
  Presentation result_{*this};
};

}  // namespace

std::unique_ptr<Command> make_experiment(FrontEnd& front_end) {
  return std::make_unique<ExperimentCommand>(front_end);
}

}  // namespace hopcube::cli
