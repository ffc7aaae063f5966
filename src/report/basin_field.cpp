// Draws a basin field. Each disc has its own integer coordinates, a fifth of a pixel apart, and all
// lines of one weight share a path, which keeps a picture of 16,000 states to some 300 kB.
#include "hopcube/report/basin_field.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "hopcube/graph/palette.hpp"
#include "hopcube/io/text.hpp"

#include "report/basin_layout.hpp"
#include "report/svg.hpp"

namespace hopcube {
namespace {

using report::Disc;
using report::field_width;
using report::legend_height;
using report::Spot;

constexpr double units_per_pixel = 5;

class DiscWriter {
 public:
  DiscWriter(Output& out, const BasinField& field, std::size_t number,
             const std::vector<Spot>& spots, double radius)
      : out_(out),
        field_(field),
        basin_(field.basins[number - 1]),
        spots_(spots),
        number_(number),
        scale_(units_per_pixel * radius * (has_state_labels() ? 0.72 : 1)) {
    const auto tips = static_cast<double>(std::ranges::count_if(
        spots_, [](const Spot& spot) { return spot.depth > 0 && spot.children == 0; }));
    const auto rings =
        static_cast<double>(spots_.empty() ? 0 : std::ranges::max(spots_, {}, &Spot::depth).depth);
    spacing_ = radius / std::max({tips / 4, rings, 0.25});
  }

  void write(double x, double y) {
    out_.print("<g transform=\"translate({:.1f} {:.1f}) scale({})\" stroke-linecap=\"round\">\n", x,
               y, 1 / units_per_pixel);
    write_branches();
    if (spacing_ > 1.2 && field_.parts <= 14) write_dots();
    write_attractor();
    if (has_state_labels()) write_state_labels();
    out_.write("</g>\n");
  }

 private:
  bool has_state_labels() const { return field_.parts <= 4; }

  std::array<long, 2> point(double radius, double angle) const {
    return {std::lround(scale_ * radius * std::sin(angle)),
            std::lround(-scale_ * radius * std::cos(angle))};
  }

  std::string at(double radius, double angle) const {
    const auto [x, y] = point(radius, angle);
    return fmt::format("{} {}", x, y);
  }

  /// A line that turns far follows a spiral, so as not to cut through the rings inside it.
  std::string line(const Spot& inner, const Spot& outer) const {
    const std::string start = "M" + at(inner.radius, inner.angle);
    const double turn = outer.angle - inner.angle;
    const double rise = outer.radius - inner.radius;
    if (inner.radius * std::abs(turn) < 0.01) return start + " " + at(outer.radius, outer.angle);
    const double swing = std::atan(4.0 / 3 * std::tan(turn / 4));
    const double reach = 1 / std::cos(swing);
    return fmt::format("{}C{} {} {}", start,
                       at((inner.radius + 0.4 * rise) * reach, inner.angle + 0.8 * swing),
                       at((inner.radius + 0.6 * rise) * reach, outer.angle - 0.8 * swing),
                       at(outer.radius, outer.angle));
  }

  /// Like rivers, lines widen with what flows through them.
  void write_branches() {
    std::array<std::string, 5> paths;
    for (std::size_t node = basin_.length; node < spots_.size(); ++node) {
      if (spots_[node].children == 1) continue;
      // A chain with no forks is straight, and is drawn in one piece.
      std::size_t top = node;
      const auto parent = [&] { return basin_.nodes[top].parent; };
      while (parent() >= basin_.length && spots_[parent()].children == 1) top = parent();
      const std::size_t weight = (std::bit_width(spots_[node].leaves) + 1) / 2 - 1;
      std::string& path = paths[std::min(weight, paths.size() - 1)];
      path += line(spots_[parent()], spots_[top]);
      if (top != node) path += "L" + at(spots_[node].radius, spots_[node].angle);
    }
    const double finest = std::clamp(0.45 * spacing_, 0.2, 0.9);
    for (std::size_t weight = 0; weight < paths.size(); ++weight) {
      if (paths[weight].empty()) continue;
      const auto step = static_cast<double>(weight);
      out_.print("<path fill=\"none\" stroke=\"{}\" stroke-width=\"{:.1f}\" d=\"{}\"/>\n",
                 attractor_colour(number_, std::max(0.0, 0.36 - 0.14 * step)),
                 units_per_pixel * (finest + 0.3 * step), paths[weight]);
    }
  }

  std::string state_text(std::size_t node) const {
    return format_state(to_state(basin_.nodes[node].state, field_.parts), field_.alphabet);
  }

  void write_dot(std::size_t node, double pixels, bool named) {
    const auto [x, y] = point(spots_[node].radius, spots_[node].angle);
    out_.print(R"(<circle cx="{}" cy="{}" r="{:.0f}")", x, y, units_per_pixel * pixels);
    out_.write(named ? "><title>" + state_text(node) + "</title></circle>\n" : "/>");
  }

  void write_dots() {
    out_.print("<g fill=\"{}\">", attractor_colour(number_));
    for (std::size_t node = basin_.length; node < spots_.size(); ++node) {
      write_dot(node, std::clamp(0.25 * spacing_, 0.8, 2.6), field_.parts <= 8);
    }
    out_.write("</g>\n");
  }

  void write_attractor() {
    constexpr std::uint64_t most_beads = 48;
    const double ring = scale_ * report::ring_radius(basin_.length);
    out_.print("<g fill=\"#1b1f24\" stroke=\"#fff\" stroke-width=\"4\">");
    if (basin_.length > 1) {
      out_.print(R"(<circle r="{:.0f}" fill="{}" stroke="#1b1f24" stroke-width="6"{}/>)", ring,
                 attractor_colour(number_, 0.85),
                 field_.async ? R"( stroke-dasharray="8 12")" : "");
    }
    if (basin_.length <= most_beads && !spots_.empty()) {
      const double room = 2.2 * ring / units_per_pixel / static_cast<double>(basin_.length);
      const double bead = basin_.length == 1 ? 4 : std::clamp(room, 1.4, 3.6);
      for (std::size_t node = 0; node < basin_.length; ++node) write_dot(node, bead, true);
    }
    out_.write("</g>\n");
  }

  void write_state_labels() {
    for (std::size_t node = 0; node < spots_.size(); ++node) {
      const Spot& spot = spots_[node];
      const auto [x, y] = point(spot.radius, spot.angle);
      const double side = spot.radius == 0 ? 0 : std::sin(spot.angle);
      const double rise = spot.radius == 0 ? 1 : std::cos(spot.angle);
      report::write_label(
          out_, static_cast<double>(x) + 150 * side, static_cast<double>(y) + 17 - 62 * rise,
          state_text(node),
          R"( font-size="52" stroke="#fff" stroke-width="14" stroke-linejoin="round" paint-order="stroke")");
    }
  }

  Output& out_;
  const BasinField& field_;
  const FieldBasin& basin_;
  const std::vector<Spot>& spots_;
  std::size_t number_;
  double scale_;
  /// About how many pixels lie between neighbouring states.
  double spacing_;
};

std::string kind_of(const BasinField& field, const FieldBasin& basin) {
  if (basin.length == 1) return "fixed point";
  return field.async ? counted(basin.length, "state") : with_commas(basin.length) + "-cycle";
}

}  // namespace

std::string to_svg(const BasinField& field) {
  std::vector<std::vector<Spot>> layouts;
  layouts.reserve(field.basins.size());
  for (const FieldBasin& basin : field.basins) layouts.push_back(report::lay_out(basin));
  const std::vector<Disc> discs = report::place_discs(field, layouts);
  const double height = (discs.empty() ? 0 : discs.back().foot) + legend_height + 20;
  Output out;
  report::open_svg(out, field_width, height, "Basins of attraction");
  for (std::size_t k = 0; k < discs.size(); ++k) {
    const Disc& disc = discs[k];
    const FieldBasin& basin = field.basins[k];
    DiscWriter(out, field, k + 1, layouts[k], disc.radius).write(disc.x, disc.y);
    report::write_label(
        out, disc.x, disc.foot + 17, fmt::format("#{} · {}", k + 1, kind_of(field, basin)),
        fmt::format(R"( font-size="12" font-weight="bold" fill="{}")", attractor_colour(k + 1)));
    if (basin.basin > 0) {
      report::write_label(out, disc.x, disc.foot + 31,
                          (field.async ? "weak basin " : "basin ") + with_commas(basin.basin),
                          R"( fill="#555")");
    }
  }
  report::write_label(out, field_width / 2, height - 10, field.caption, R"( fill="#666")");
  out.write("</svg>\n");
  return out.take();
}

}  // namespace hopcube
