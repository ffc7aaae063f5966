#include <filesystem>

#include "hopcube/cluster/jobs.hpp"
#include "hopcube/model/refusal.hpp"

#include "cli/commands.hpp"
#include "cli/network_options.hpp"
#include "cli/options.hpp"
#include "cli/ranks.hpp"
#include "cli/results.hpp"
#include "cli/split_options.hpp"

namespace hopcube::cli {
namespace {

class AnalyzeCommand : public Command {
 public:
  explicit AnalyzeCommand(FrontEnd& front_end)
      : Command(front_end, "analyze", "Every attractor and basin, over all states",
                "hopcube analyze examples/braided_hermitian_4.csv --mode serial --out results") {
    add_network_options(*this, source_);
    add_rule_options(*this, rule_);
    number("--top", "K", "List the K largest basins (default: 8 as text, all as JSON or CSV)",
           result_.top);
    flag("--garden-of-eden", "Count states with no predecessor even if that takes much memory",
         options_.always_garden);
    text("--patterns", "FILE", "Audit the memory of these patterns, one a row", patterns_);
    flag("--no-basins", "Async: find the attractors alone", no_basins_);
    flag("--probabilities", "Async: the chance of ending in each attractor, with an error bound",
         async_.probabilities);
    number("--max-states", "K", "Async: list K states of each attractor (default: 262144)",
           async_.max_states);
    flag("--json", "Write JSON", result_.json);
    text("-o,--out", "DIR", "Also write CSV tables, SVG figures and report.html into this folder",
         result_.folder);
    split_.add_to(*this);
    add_resource_options(*this, resources_);
  }

  bool uses_ranks() const override { return rule_.mode != Mode::async; }

  Exit run() override {
    const bool async = rule_.mode == Mode::async;
    for (const char* option : {"--no-basins", "--probabilities", "--max-states"}) {
      if (!async && given(option)) throw Refusal("{} needs --mode async", option);
    }
    for (const char* option : {"--garden-of-eden", "--patterns"}) {
      if (async && given(option)) throw Refusal("{} needs --mode parallel or serial", option);
    }
    if (async) split_.refuse("--mode parallel or serial");
    if (given("--shard") && given("--patterns"))
      throw Refusal("--patterns does not go with --shard");
    const Network network = read_network(source_);
    // An unwritable folder should stop the job before it starts.
    if (!result_.folder.empty()) make_folder(result_.folder);
    options_.top = result_.attractors_needed();
    return async ? run_async(network) : run_census(network);
  }

 private:
  std::string title() const {
    return std::filesystem::path(input_name(source_.weights)).filename().string();
  }

  Exit run_census(const Network& network) const {
    std::optional<MemoryAudit> audit;
    if (!patterns_.empty() && is_first_rank()) {
      const Table patterns = read_table(
          patterns_, Shape::rows, {.on_note = warn, .find_loaded = source_.options.find_loaded});
      audit = audit_memory(network, rule_, patterns.matrix, resources_, options_.top);
    }
    std::optional<Census> census =
        split_.wanted() ? split_census(network) : take_census(network, rule_, resources_, options_);
    if (!census) return Exit::done;
    return result_.show(Analysis{network, rule_, std::move(*census)}, title(), resources_, audit);
  }

  std::optional<Census> split_census(const Network& network) const {
    CensusJob job({network, rule_}, SplitOptions::share(resources_), options_);
    if (!split_.run(job, result_.folder, resources_)) return std::nullopt;
    return job.finish();
  }

  Exit run_async(const Network& network) {
    async_.basins = !no_basins_;
    async_.top = options_.top;
    async_.on_note = warn;
    if (!result_.json && result_.folder.empty()) async_.max_states = 0;
    return result_.show(
        AsyncAnalysis{network, rule_, take_async_census(network, rule_, async_, resources_)},
        title(), resources_);
  }

  NetworkSource source_;
  Rule rule_;
  CensusOptions options_;
  AsyncOptions async_;
  Resources resources_;
  bool no_basins_ = false;
  SplitOptions split_;
  Presentation result_{*this};
  std::string patterns_;
};

}  // namespace

std::unique_ptr<Command> make_analyze(FrontEnd& front_end) {
  return std::make_unique<AnalyzeCommand>(front_end);
}

}  // namespace hopcube::cli
