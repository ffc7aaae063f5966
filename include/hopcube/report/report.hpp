// The report: one HTML page that needs nothing else, and its figures as SVG files.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "hopcube/report/analysis.hpp"
#include "hopcube/report/async_analysis.hpp"

namespace hopcube {

struct Figure {
  /// Its file's name, without ".svg".
  std::string name;
  /// One <svg> element.
  std::string svg;
};

/// "basins" (the field), "weights" (the heat map), then the charts. Their cost and size are bounded
/// whatever the number of states.
std::vector<Figure> figures_of(const Analysis& analysis);
std::vector<Figure> figures_of(const AsyncAnalysis& analysis);

/// Writes report.html and the figures into `folder`, which must exist. `title` is any text. Checks
/// the theorems on the way, which past 20 parts takes a second census only if this one lists
/// just some of its attractors.
void write_report(const std::filesystem::path& folder, const Analysis& analysis,
                  std::string_view title, const Resources& resources = {});
void write_report(const std::filesystem::path& folder, const AsyncAnalysis& analysis,
                  std::string_view title, const Resources& resources = {});

}  // namespace hopcube
