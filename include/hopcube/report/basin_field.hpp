// Basin-of-attraction fields, in the manner of Wuensche: each attractor at the centre of a disc,
// with the trees that flow into it fanning outwards.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "hopcube/async/census.hpp"
#include "hopcube/space/census.hpp"

namespace hopcube {

/// A state in a drawn basin.
struct FieldNode {
  StateIndex state = 0;
  /// Where it steps to: an earlier node, or its own position if it is on the attractor.
  std::size_t parent = 0;
};

struct FieldBasin {
  /// The attractor's states, and the (weak) basin's, drawn or not.
  std::uint64_t length = 0;
  std::uint64_t basin = 0;
  /// The attractor's first, in order. Empty if the attractor is too large to list.
  std::vector<FieldNode> nodes{};
};

struct BasinField {
  Alphabet alphabet = Alphabet::complex;
  std::size_t parts = 0;
  bool async = false;
  /// The first few in listing order.
  std::vector<FieldBasin> basins{};
  /// What is drawn and what is left out, in sentences.
  std::string caption{};
};

constexpr std::size_t most_field_basins = 24;

/// Up to 14 parts, every state of the largest basins. Past that, the paths from a fixed sample of
/// states, so that the cost does not grow with the network.
BasinField trace_basin_field(const Network& network, const Rule& rule, const Census& census);

/// The states nearest to the attractors, each on a shortest path to one.
BasinField trace_basin_field(const Network& network, const Rule& rule, const AsyncCensus& census);

/// One <svg> element with no ids, styles or scripts.
std::string to_svg(const BasinField& field);

}  // namespace hopcube
