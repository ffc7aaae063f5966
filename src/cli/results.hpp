// Printing and saving the results that `hopcube merge` can also produce.
#pragma once

#include <optional>
#include <string>

#include "hopcube/experiment/experiment.hpp"
#include "hopcube/report/analysis.hpp"
#include "hopcube/report/async_analysis.hpp"
#include "hopcube/theory/audit.hpp"
#include "hopcube/theory/verify.hpp"

#include "cli/command.hpp"

namespace hopcube::cli {

struct Presentation {
  const Command& command;
  bool json = false;
  /// --out, or empty.
  std::string folder{};
  std::optional<std::uint64_t> top{};
  ExperimentFormat format = ExperimentFormat::text;

  /// How many attractors a census must keep for this.
  std::uint64_t attractors_needed() const;

  Exit show(Analysis analysis, const std::string& title, const Resources& resources,
            const std::optional<MemoryAudit>& audit = {}) const;
  Exit show(AsyncAnalysis analysis, const std::string& title, const Resources& resources) const;
  Exit show(Verification verification, const ClaimOptions& claims) const;
  Exit show(const Experiment& experiment) const;
};

/// Where a search saves its counterexamples unless --out says otherwise.
constexpr const char* counterexample_folder = "counterexamples";

}  // namespace hopcube::cli
