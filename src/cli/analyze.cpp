#include <filesystem>

#include "hopcube/report/analysis.hpp"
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
    flag("--json", "Write JSON", json_);
    text("--out", "DIR", "Also write CSV tables into this folder", folder_);
    add_resource_options(*this, resources_);
  }

  Exit run() override {
    Analysis analysis{read_network(source_), rule_, {}};
    // An unwritable folder should stop the job before it starts.
    if (!folder_.empty()) make_folder(folder_);
    const bool short_list = !json_ && !given("--top");
    if (short_list && folder_.empty()) options_.top = attractors_on_screen;
    std::optional<MemoryAudit> audit;
    if (!patterns_.empty()) {
      const Table patterns = read_table(patterns_, Shape::rows, {.on_note = warn});
      audit = audit_memory(analysis.network, rule_, patterns.matrix, resources_, options_.top);
    }
    analysis.census = take_census(analysis.network, rule_, resources_, options_);

    if (!folder_.empty()) write_tables(folder_, analysis, resources_);
    auto& listed = analysis.census.attractors;
    if (short_list && listed.size() > attractors_on_screen) listed.resize(attractors_on_screen);
    write_result("-", [&](Output& out) {
      if (json_) return write_json(out, analysis, resources_, audit ? json_member(*audit) : "");
      write_text(out, analysis);
      if (audit) write_text(out, *audit);
    });
    return Exit::done;
  }

 private:
  NetworkSource source_;
  Rule rule_;
  CensusOptions options_;
  Resources resources_;
  bool json_ = false;
  std::string folder_;
  std::string patterns_;
};

}  // namespace

std::unique_ptr<Command> make_analyze(CLI::App& program) {
  return std::make_unique<AnalyzeCommand>(program);
}

}  // namespace hopcube::cli
