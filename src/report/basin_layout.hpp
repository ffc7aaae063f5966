#pragma once

#include <cstddef>
#include <vector>

#include "hopcube/report/basin_field.hpp"

namespace hopcube::report {

/// Where a node lies in the unit disc. Angles run clockwise from the top.
struct Spot {
  double radius = 0;
  double angle = 0;
  std::size_t depth = 0;
  std::size_t children = 0;
  /// The leaves of the branch that ends here.
  std::size_t leaves = 0;
};

/// The radius of the ring on which an attractor of this many states lies.
double ring_radius(std::uint64_t length);

/// By node. Depth sets the radius, and each branch has a wedge in proportion to its leaves.
std::vector<Spot> lay_out(const FieldBasin& basin);

/// In pixels, like the rest below.
constexpr double field_width = 960;
/// The room under a disc for its two lines of text.
constexpr double legend_height = 46;

struct Disc {
  double radius = 0;
  double x = 0;
  double y = 0;
  /// Where its legend starts, which is level along a row.
  double foot = 0;
};

/// Where the basins go in the figure, given each one's layout.
std::vector<Disc> place_discs(const BasinField& field,
                              const std::vector<std::vector<Spot>>& layouts);

}  // namespace hopcube::report
