// Arranges the discs of a basin field in rows.
#include <algorithm>
#include <cmath>

#include "report/basin_layout.hpp"

namespace hopcube::report {
namespace {

constexpr double legend_width = 132;

/// Fills rows, largest first. A disc's area goes as the square root of its basin, down to a floor.
std::vector<Disc> arrange_discs(const BasinField& field, double largest) {
  std::vector<Disc> discs;
  for (const FieldBasin& basin : field.basins) {
    const double share =
        static_cast<double>(basin.basin + 1) / static_cast<double>(field.basins[0].basin + 1);
    const double least = field.parts <= 4 ? largest : 26;
    discs.push_back({std::max(largest * std::sqrt(std::sqrt(share)), least)});
  }
  const auto width_of = [](const Disc& disc) {
    return std::max(2 * disc.radius + 10, legend_width);
  };
  double top = 12;
  for (auto first = discs.begin(), last = first; first != discs.end(); first = last) {
    double used = 0;
    for (; last != discs.end() && used + width_of(*last) <= field_width; ++last)
      used += width_of(*last);
    const double gap = (field_width - used) / static_cast<double>(last - first + 1);
    double left = gap;
    for (Disc& disc : std::span(first, last)) {
      disc = {disc.radius, left + width_of(disc) / 2, top + first->radius, top + 2 * first->radius};
      left += width_of(disc) + gap;
    }
    top = first->foot + legend_height;
  }
  return discs;
}

/// The largest discs that keep the figure in proportion, and if possible leave no disc alone on
/// the last row.
std::vector<Disc> fit_discs(const BasinField& field) {
  const double most_height = std::min(400 + 24 * static_cast<double>(field.basins.size()), 900.0);
  int largest = field.parts <= 6 ? 180 : 300;
  if (field.basins.size() <= 1) return arrange_discs(field, largest);
  while (largest > 30 && arrange_discs(field, largest).back().foot > most_height) largest -= 2;
  for (int size = largest; size > largest * 2 / 3; size -= 2) {
    std::vector<Disc> discs = arrange_discs(field, size);
    if (discs.back().y == discs[discs.size() - 2].y) return discs;
  }
  return arrange_discs(field, largest);
}

/// Trees seldom fill their discs, so this takes the empty space off the top and foot of each row.
void close_up_rows(std::vector<Disc>& discs, const std::vector<std::vector<Spot>>& layouts) {
  double top = 14;
  for (std::size_t first = 0, last = 0; first < discs.size(); first = last) {
    double above = 0;
    double below = 0;
    for (; last < discs.size() && discs[last].y == discs[first].y; ++last) {
      above = std::max(above, 0.4 * discs[last].radius);
      below = std::max(below, 0.4 * discs[last].radius);
      for (const Spot& spot : layouts[last]) {
        const double height = discs[last].radius * spot.radius * std::cos(spot.angle);
        above = std::max(above, height);
        below = std::max(below, -height);
      }
    }
    for (Disc& disc : std::span(discs).subspan(first, last - first)) {
      disc.y = top + above;
      disc.foot = disc.y + below + 4;
    }
    top = discs[first].foot + legend_height + 8;
  }
}

}  // namespace

std::vector<Disc> place_discs(const BasinField& field,
                              const std::vector<std::vector<Spot>>& layouts) {
  std::vector<Disc> discs = fit_discs(field);
  close_up_rows(discs, layouts);
  return discs;
}

}  // namespace hopcube::report
