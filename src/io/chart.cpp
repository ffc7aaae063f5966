#include "hopcube/io/chart.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

#include <fmt/core.h>

#include "hopcube/io/write.hpp"

namespace hopcube {
namespace {

/// Round values from the foot of an axis to at least its largest value.
std::vector<double> axis_ticks(double largest, bool logarithmic) {
  std::vector<double> ticks{logarithmic ? 1.0 : 0.0};
  if (logarithmic) {
    const double factor = std::pow(10, std::max(1.0, std::ceil(std::log10(largest + 1) / 6)));
    while (ticks.size() < 2 || ticks.back() < largest) ticks.push_back(ticks.back() * factor);
    return ticks;
  }
  if (largest <= 0) largest = 1;
  const double unit = std::pow(10, std::floor(std::log10(largest / 5)));
  double step = 10 * unit;
  for (const double multiple : {5, 2, 1}) {
    if (5 * multiple * unit >= largest * (1 - 1e-9)) step = multiple * unit;
  }
  while (ticks.back() < largest * (1 - 1e-9)) {
    ticks.push_back(step * static_cast<double>(ticks.size()));
  }
  return ticks;
}

class ChartWriter {
 public:
  explicit ChartWriter(const BarChart& chart)
      : chart_(chart),
        top_(chart.subtitle.empty() ? 34 : 50),
        bottom_(chart.height - 44),
        right_(chart.width - 14),
        slot_((right_ - left) / static_cast<double>(std::max<std::size_t>(chart.bars.size(), 1))) {
    double largest = 0;
    for (const Bar& bar : chart.bars) {
      largest = std::max({largest, bar.value, bar.interval ? bar.interval->second : 0});
    }
    ticks_ = axis_ticks(largest, chart.logarithmic);
  }

  std::string write() {
    out_.print(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} "
        "{1}\" role=\"img\" font-family=\"sans-serif\" font-size=\"11\" fill=\"#222\" "
        "text-anchor=\"middle\">\n<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n",
        chart_.width, chart_.height);
    write_frame();
    for (std::size_t k = 0; k < chart_.bars.size(); ++k) write_bar(chart_.bars[k], centre(k));
    write_labels();
    out_.write("</svg>\n");
    return out_.take();
  }

 private:
  static constexpr double left = 62;

  double centre(std::size_t bar) const { return left + slot_ * (static_cast<double>(bar) + 0.5); }

  double y_of(double value) const {
    double share = value / ticks_.back();
    if (chart_.logarithmic) {
      // The foot lies below 1, so that a count of 1 shows.
      constexpr double foot = 0.4;
      share = std::log(std::max(value, foot) / foot) / std::log(ticks_.back() / foot);
    }
    return bottom_ - share * (bottom_ - top_);
  }

  void text(double x, double y, std::string_view words, std::string_view attributes = "") {
    if (words.empty()) return;
    out_.print("<text x=\"{:.1f}\" y=\"{:.1f}\"{}>{}</text>\n", x, y, attributes, xml_text(words));
  }

  void rule(double y, std::string_view colour) {
    out_.print("<path d=\"M{:.1f} {:.1f}H{:.1f}\" stroke=\"{}\"/>\n", left, y, right_, colour);
  }

  void write_frame() {
    text(chart_.width / 2.0, 19, chart_.title, R"( font-size="13" font-weight="bold")");
    text(chart_.width / 2.0, 36, chart_.subtitle);
    text((left + right_) / 2, chart_.height - 9, chart_.x_label);
    text(-(top_ + bottom_) / 2, 15, chart_.y_label, " transform=\"rotate(-90)\"");
    for (const double tick : ticks_) {
      rule(y_of(tick), "#e4e4e4");
      text(left - 6, y_of(tick) + 4, fmt::format("{:.5g}", tick), R"( text-anchor="end")");
    }
    rule(bottom_, "#555");
  }

  void write_bar(const Bar& bar, double x) {
    const double width = std::min(0.8 * slot_, 48.0);
    out_.print(
        "<rect x=\"{:.2f}\" y=\"{:.2f}\" width=\"{:.2f}\" height=\"{:.2f}\" fill=\"{}\">"
        "<title>{}: {:.10g}</title></rect>\n",
        x - width / 2, y_of(bar.value), width, bottom_ - y_of(bar.value),
        bar.muted ? "#a6a6a6" : xml_text(bar.colour), xml_text(bar.label), bar.value);
    if (!bar.interval) return;
    const double cap = std::min(width / 4, 4.0);
    out_.print(
        "<path d=\"M{0:.2f} {2:.2f}V{3:.2f}M{1:.2f} {2:.2f}h{4:.2f}M{1:.2f} {3:.2f}h{4:.2f}\" "
        "stroke=\"#222\" stroke-width=\"0.8\"/>\n",
        x, x - cap, y_of(bar.interval->first), y_of(bar.interval->second), 2 * cap);
  }

  /// Taller bars claim their room first, and a label that would touch another is left out.
  void write_labels() {
    std::vector<std::size_t> order(chart_.bars.size());
    for (std::size_t k = 0; k < order.size(); ++k) order[k] = k;
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
      return chart_.bars[a].value > chart_.bars[b].value;
    });
    std::vector<std::pair<double, double>> taken;
    for (const std::size_t k : order) {
      const std::string& label = chart_.bars[k].label;
      const double reach = 3.4 * static_cast<double>(label.size()) + 2;
      const double x = std::min(centre(k), chart_.width - reach);
      const auto touches = [&](const auto& other) {
        return std::abs(x - other.first) < reach + other.second;
      };
      if (std::any_of(taken.begin(), taken.end(), touches)) continue;
      taken.emplace_back(x, reach);
      text(x, bottom_ + 15, label);
    }
  }

  const BarChart& chart_;
  double top_;
  double bottom_;
  double right_;
  double slot_;
  std::vector<double> ticks_;
  Output out_;
};

}  // namespace

std::string to_svg(const BarChart& chart) { return ChartWriter(chart).write(); }

}  // namespace hopcube
