#include "hopcube/report/heat_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "report/svg.hpp"

namespace hopcube {
namespace {

/// From blue at -1 through white to red at +1.
std::string heat_colour(double value) {
  constexpr std::array<double, 3> cold{33, 102, 172};
  constexpr std::array<double, 3> warm{190, 45, 40};
  const double strength = std::min(std::abs(value), 1.0);
  std::string colour = "#";
  for (const double channel : value < 0 ? cold : warm) {
    colour += fmt::format("{:02x}", std::lround(248 + (channel - 248) * strength));
  }
  return colour;
}

/// At most 12 characters, cut between two of them.
std::string shortened(const std::string& name) {
  for (std::size_t at = 0, characters = 0; at < name.size(); ++at) {
    if ((name[at] & 0xc0) != 0x80 && ++characters == 12 && name.size() > at + 1)
      return name.substr(0, at) + "…";
  }
  return name;
}

class HeatMapWriter {
 public:
  explicit HeatMapWriter(const Network& network)
      : network_(network),
        count_(static_cast<double>(network.neurons())),
        cell_(std::clamp(380 / (count_ + 1), 7.0, 44.0)),
        margin_(network.names().empty() ? 26 : 88),
        top_(network.names().empty() ? 46 : 104),
        panel_(margin_ + cell_ * (count_ + (network.has_threshold() ? 1.3 : 0)) + 18) {
    for (std::size_t to = 0; to < network.parts(); ++to) {
      for (std::size_t from = 0; from < network.parts(); ++from) {
        largest_ = std::max<Integer>(largest_, abs(network.part_weight(to, from)));
      }
    }
    if (largest_.is_zero()) largest_ = network.denominator();
  }

  std::string write() {
    const bool complex = network_.alphabet() == Alphabet::complex;
    const double bottom = top_ + cell_ * count_;
    const double panels = complex ? 2 * panel_ : panel_;
    const double width = std::max(panels, 340.0);
    report::open_svg(out_, width, bottom + 60, "Weights");
    const double left = (width - panels) / 2 + margin_;
    write_panel(left, complex ? "Real part" : "Weights", &Gaussian::re);
    if (complex) write_panel(left + panel_, "Imaginary part", &Gaussian::im);
    write_key(width / 2, bottom + 16);
    out_.write("</svg>\n");
    return out_.take();
  }

 private:
  double value_of(const Integer& numerator) const {
    return to_double({numerator, network_.denominator()});
  }

  void write_panel(double left, std::string_view title, Integer Gaussian::*part) {
    report::write_label(out_, left + cell_ * count_ / 2, 18, title,
                        R"( font-size="13" font-weight="bold")");
    const double threshold_x = left + cell_ * (count_ + 0.3);
    if (network_.has_threshold()) report::write_label(out_, threshold_x + cell_ / 2, top_ - 6, "T");
    for (std::size_t to = 0; to < network_.neurons(); ++to) {
      const double y = top_ + cell_ * static_cast<double>(to);
      write_names(left, to);
      for (std::size_t from = 0; from < network_.neurons(); ++from) {
        write_cell(left + cell_ * static_cast<double>(from), y, network_.weight(to, from).*part);
      }
      if (network_.has_threshold()) write_cell(threshold_x, y, network_.threshold(to).*part);
    }
  }

  void write_names(double left, std::size_t neuron) {
    if (cell_ < 14 && network_.names().empty() && (neuron + 1) % 5 != 0) return;
    const std::string name = shortened(network_.name(neuron));
    const std::string style =
        fmt::format(R"( font-size="{:.0f}" fill="#555")", std::min(cell_, 11.0));
    const double middle = cell_ * (static_cast<double>(neuron) + 0.5);
    report::write_label(out_, left - 5, top_ + middle + 3.5, name, style + R"( text-anchor="end")");
    if (network_.names().empty())
      return report::write_label(out_, left + middle, top_ - 6, name, style);
    const std::string upright =
        fmt::format(R"x( text-anchor="start" transform="translate({:.1f} {:.1f}) rotate(-90)")x",
                    left + middle + 3.5, top_ - 5);
    report::write_label(out_, 0, 0, name, style + upright);
  }

  void write_cell(double x, double y, const Integer& numerator) {
    const double heat = to_double({numerator, largest_});
    const double value = value_of(numerator);
    out_.print(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}">)"
               "<title>{:.9g}</title></rect>\n",
               x, y, cell_ - 1, cell_ - 1, heat_colour(heat), value);
    const bool plain = value == 0 || (std::abs(value) >= 0.005 && std::abs(value) < 999.5);
    const std::string text = !plain ? fmt::format("{:.0e}", value)
                                    : fmt::format("{:.3g}", std::round(100 * value) / 100);
    if (numerator.is_zero() || 5.6 * static_cast<double>(text.size()) + 4 > cell_ ||
        (cell_ < 36 && network_.denominator() != 1 && network_.alphabet() == Alphabet::complex))
      return;
    report::write_label(
        out_, x + cell_ / 2 - 0.5, y + cell_ / 2 + 3, text,
        std::abs(heat) > 0.6 ? R"( font-size="10" fill="#fff")" : R"( font-size="10")");
  }

  void write_key(double middle, double y) {
    constexpr int steps = 8;
    for (int step = -steps; step <= steps; ++step) {
      out_.print(R"(<rect x="{:.1f}" y="{:.1f}" width="8" height="10" fill="{}"/>)",
                 middle + 8 * step - 4, y, heat_colour(static_cast<double>(step) / steps));
    }
    const double end = value_of(largest_);
    report::write_label(out_, middle - 74, y + 9, fmt::format("{:.3g}", -end),
                        R"( text-anchor="end")");
    report::write_label(out_, middle + 74, y + 9, fmt::format("{:.3g}", end),
                        R"( text-anchor="start")");
    report::write_label(out_, middle, y + 30,
                        "Row i, column j: the weight from neuron j to neuron i", R"( fill="#666")");
  }

  const Network& network_;
  double count_;
  double cell_;
  /// The room for names, to the left and above.
  double margin_;
  double top_;
  double panel_;
  /// The largest part of a weight, over the network's denominator.
  Integer largest_;
  Output out_;
};

}  // namespace

std::string heat_map_svg(const Network& network) { return HeatMapWriter(network).write(); }

}  // namespace hopcube
