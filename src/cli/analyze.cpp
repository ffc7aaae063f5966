#include <filesystem>

#include "hopcube/model/refusal.hpp"
#include "hopcube/report/report.hpp"
#include "hopcube/theory/audit.hpp"

#include "cli/commands.hpp"
#include "cli/network_options.hpp"
#include "cli/options.hpp"

namespace hopcube::cli {
namespace {

class AnalyzeCommand : public Command {
 public:
  explicit AnalyzeCommand(CLI::App& program)
      : Command(program, "analyze", "Every attractor and basin, over all states",
                "hopcube analyze examples/braided_hermitian_4.csv --mode serial --out results") {
    add_network_options(*this, source_);
    add_rule_options(*this, rule_);
    number("--top", "K", "List the K largest basins (default: 8 as text, all as JSON or CSV)",
           options_.top);
    flag("--garden-of-eden", "Count states with no predecessor even if that takes much memory",
         options_.always_garden);
    text("--patterns", "FILE", "Audit the memory of these patterns, one a row", patterns_);
    flag("--no-basins", "Async: find the attractors alone", no_basins_);
    flag("--probabilities", "Async: the chance of ending in each attractor, with an error bound",
         async_.probabilities);
    number("--max-states", "K", "Async: list K states of each attractor (default: 262144)",
           async_.max_states);
    flag("--json", "Write JSON", json_);
    text("--out", "DIR", "Also write CSV tables, SVG figures and report.html into this folder",
         folder_);
    add_resource_options(*this, resources_);
  }

  Exit run() override {
    const bool async = rule_.mode == Mode::async;
    for (const char* option : {"--no-basins", "--probabilities", "--max-states"}) {
      if (!async && given(option)) throw Refusal("{} needs --mode async", option);
    }
    for (const char* option : {"--garden-of-eden", "--patterns"}) {
      if (async && given(option)) throw Refusal("{} needs --mode parallel or serial", option);
    }
    const Network network = read_network(source_);
    // An unwritable folder should stop the job before it starts.
    if (!folder_.empty()) make_folder(folder_);
    if (short_list() && folder_.empty()) options_.top = attractors_on_screen;
    async ? run_async(network) : run_census(network);
    return Exit::done;
  }

 private:
  bool short_list() const { return !json_ && !given("--top"); }

  void run_census(const Network& network) const {
    std::optional<MemoryAudit> audit;
    if (!patterns_.empty()) {
      const Table patterns = read_table(patterns_, Shape::rows, {.on_note = warn});
      audit = audit_memory(network, rule_, patterns.matrix, resources_, options_.top);
    }
    Analysis analysis{network, rule_, take_census(network, rule_, resources_, options_)};
    save_and_shorten(analysis);
    write_result("-", [&](Output& out) {
      if (json_) return write_json(out, analysis, resources_, audit ? json_member(*audit) : "");
      write_text(out, analysis);
      if (audit) write_text(out, *audit);
    });
  }

  void run_async(const Network& network) {
    async_.basins = !no_basins_;
    async_.top = options_.top;
    async_.on_note = warn;
    if (!json_ && folder_.empty()) async_.max_states = 0;
    AsyncAnalysis analysis{network, rule_, take_async_census(network, rule_, async_, resources_)};
    save_and_shorten(analysis);
    write_result("-", [&](Output& out) {
      json_ ? write_json(out, analysis, resources_) : write_text(out, analysis);
    });
  }

  template <class Result>
  void save_and_shorten(Result& analysis) const {
    if (!folder_.empty()) {
      write_tables(folder_, analysis, resources_);
      const std::filesystem::path weights = input_name(source_.weights);
      write_report(folder_, analysis, weights.filename().string(), resources_);
    }
    auto& listed = analysis.census.attractors;
    if (short_list() && listed.size() > attractors_on_screen) listed.resize(attractors_on_screen);
  }

  NetworkSource source_;
  Rule rule_;
  CensusOptions options_;
  AsyncOptions async_;
  Resources resources_;
  bool no_basins_ = false;
  bool json_ = false;
  std::string folder_;
  std::string patterns_;
};

}  // namespace

std::unique_ptr<Command> make_analyze(CLI::App& program) {
  return std::make_unique<AnalyzeCommand>(program);
}

}  // namespace hopcube::cli
