// Bar charts, as SVG.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace hopcube {

struct Bar {
  /// Written under the bar, where there is room, and in its tooltip.
  std::string label;
  /// Not negative.
  double value = 0;
  /// The ends of a whisker.
  std::optional<std::pair<double, double>> interval{};
  /// Grey, for a bar that is a remainder and not one of the series.
  bool muted = false;
  /// Its colour otherwise, as "#rrggbb".
  std::string colour = "#3274a8";
};

struct BarChart {
  std::string title{};
  /// A second, smaller line.
  std::string subtitle{};
  std::string x_label{};
  std::string y_label{};
  /// Evenly spaced, left to right.
  std::vector<Bar> bars{};
  /// Powers of ten on the y axis, for counts.
  bool logarithmic = false;
  int width = 480;
  int height = 300;
};

/// One <svg> element with no ids, styles or scripts, so that it can stand as a file, inside HTML or
/// inside another SVG. All text is escaped.
std::string to_svg(const BarChart& chart);

}  // namespace hopcube
