#include "report/basin_layout.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace hopcube::report {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;

void measure_branches(const FieldBasin& basin, std::vector<Spot>& spots) {
  for (std::size_t node = basin.length; node < spots.size(); ++node) {
    Spot& parent = spots[basin.nodes[node].parent];
    spots[node].depth = parent.depth + 1;
    ++parent.children;
  }
  for (std::size_t node = spots.size(); node-- > basin.length;) {
    if (spots[node].children == 0) spots[node].leaves = 1;
    spots[basin.nodes[node].parent].leaves += spots[node].leaves;
  }
}

/// Rings close up towards the rim, where the last stragglers would otherwise take all the room.
void set_radii(const FieldBasin& basin, std::vector<Spot>& spots) {
  const auto deepest = static_cast<double>(std::ranges::max(spots, {}, &Spot::depth).depth);
  const double ring = ring_radius(basin.length);
  constexpr double bend = 1.3;
  for (Spot& spot : spots) {
    const double share = static_cast<double>(spot.depth) / std::max(deepest, 1.0);
    spot.radius = ring + (1 - ring) * std::expm1(-bend * share) / std::expm1(-bend);
  }
}

/// The transient nodes by parent, with each parent's largest branch in the middle.
std::vector<std::size_t> fanning_order(const FieldBasin& basin, const std::vector<Spot>& spots) {
  std::vector<std::size_t> order(spots.size() - basin.length);
  std::iota(order.begin(), order.end(), basin.length);
  std::ranges::stable_sort(order, {}, [&](std::size_t node) {
    return std::pair(basin.nodes[node].parent, spots[node].leaves);
  });
  for (auto first = order.begin(); first != order.end();) {
    const auto count = static_cast<std::ptrdiff_t>(spots[basin.nodes[*first].parent].children);
    const auto falling = std::stable_partition(
        first, first + count, [even = false](std::size_t) mutable { return even = !even; });
    std::reverse(falling, first += count);
  }
  return order;
}

}  // namespace

double ring_radius(std::uint64_t length) {
  return length == 1 ? 0 : std::min(0.07 + 0.04 * std::log2(static_cast<double>(length)), 0.36);
}

std::vector<Spot> lay_out(const FieldBasin& basin) {
  std::vector<Spot> spots(basin.nodes.size());
  if (spots.empty()) return spots;
  measure_branches(basin, spots);
  set_radii(basin, spots);

  // Every state of the attractor gets some room, whether or not anything flows into it.
  const std::span<Spot> ring = std::span(spots).first(basin.length);
  double leaves = 0;
  for (const Spot& spot : ring) leaves += static_cast<double>(spot.leaves);
  const double margin =
      basin.length == 1 && leaves > 0 ? 0 : (0.25 * leaves + 2) / static_cast<double>(ring.size());
  const double per_leaf = full_turn / (leaves + margin * static_cast<double>(ring.size()));
  // By node: the angle at which its next branch starts.
  std::vector<double> open(spots.size());
  const auto place = [&](std::size_t node, double& start) {
    const double wedge = per_leaf * static_cast<double>(spots[node].leaves);
    open[node] = start;
    spots[node].angle = start + wedge / 2;
    start += wedge;
  };
  double start = -per_leaf * static_cast<double>(ring[0].leaves) / 2;
  for (std::size_t node = 0; node < ring.size(); ++node, start += per_leaf * margin) {
    place(node, start);
  }
  for (const std::size_t node : fanning_order(basin, spots)) {
    place(node, open[basin.nodes[node].parent]);
  }
  return spots;
}

}  // namespace hopcube::report
