#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "hopcube/kernel/gates.hpp"

namespace hopcube {

/// A gate as a comparison of two ranks, one for each half of the state. The low halves are ranked
/// by their sums, and a high half by how many of those are too small to set the gate. So the gate
/// is set exactly where low rank >= high rank, whatever the size of the weights.
///
/// Past `most_bits` low bits, ranks lose their last bits, and equal ranks decide nothing.
struct GateRanks {
  static constexpr std::size_t most_bits = 15;

  GateRanks() = default;
  GateRanks(const AffineForm& gate, std::size_t low_bits);

  std::vector<std::uint16_t> low;
  std::vector<std::uint16_t> high;
};

}  // namespace hopcube
