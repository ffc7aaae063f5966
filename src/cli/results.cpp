#include "cli/results.hpp"

#include "hopcube/report/report.hpp"
#include "hopcube/theory/search.hpp"

namespace hopcube::cli {
namespace {

template <class Result>
void save_and_shorten(const Presentation& how, Result& analysis, const std::string& title,
                      const Resources& resources) {
  if (!how.folder.empty()) {
    write_tables(how.folder, analysis, resources);
    write_report(how.folder, analysis, title, resources);
  }
  auto& listed = analysis.census.attractors;
  if (!how.json && !how.top && listed.size() > attractors_on_screen) {
    listed.resize(attractors_on_screen);
  }
}

}  // namespace

std::uint64_t Presentation::attractors_needed() const {
  return top.value_or(json || !folder.empty() ? all_attractors : attractors_on_screen);
}

Exit Presentation::show(Analysis analysis, const std::string& title, const Resources& resources,
                        const std::optional<MemoryAudit>& audit) const {
  save_and_shorten(*this, analysis, title, resources);
  command.write_result("-", [&](Output& out) {
    if (json) return write_json(out, analysis, resources, audit ? json_member(*audit) : "");
    write_text(out, analysis);
    if (audit) write_text(out, *audit);
  });
  command.hand_over(std::move(analysis), resources);
  if (audit) command.hand_over(*audit);
  return Exit::done;
}

Exit Presentation::show(AsyncAnalysis analysis, const std::string& title,
                        const Resources& resources) const {
  save_and_shorten(*this, analysis, title, resources);
  command.write_result("-", [&](Output& out) {
    json ? write_json(out, analysis, resources) : write_text(out, analysis);
  });
  command.hand_over(std::move(analysis), resources);
  return Exit::done;
}

Exit Presentation::show(Verification verification, const ClaimOptions& claims) const {
  if (!folder.empty()) save_counterexamples(verification, claims, folder);
  command.write_result("-", [&](Output& out) {
    json ? write_json(out, verification) : write_text(out, verification);
  });
  command.hand_over(verification);
  return verification.refuted() ? Exit::counterexample : Exit::done;
}

Exit Presentation::show(const Experiment& experiment) const {
  if (!folder.empty()) write_folder(folder, experiment);
  command.write_result(
      "-", [&](Output& out) { write_as(out, experiment, json ? ExperimentFormat::json : format); });
  command.hand_over(experiment);
  return Exit::done;
}

}  // namespace hopcube::cli
