#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "hopcube/ensemble/draw.hpp"
#include "hopcube/kernel/rounded_network.hpp"

namespace hopcube {

/// The exact fields of a network or a draw, one part at a time, and its rounded copy. Parts are
/// named by their bit in a packed state. Memory is kept from one `assign` to the next.
class ExactRows {
 public:
  /// Either argument must outlive its use here. A draw's rows are computed when first needed.
  void assign(const Network& network);
  void assign(const Draw& draw);

  const RoundedNetwork& rounded() const { return rounded_; }
  bool has_threshold() const { return has_threshold_; }

  /// A numerator over the network's denominator.
  Integer field(std::size_t bit, PackedView state);
  int sign(std::size_t bit, PackedView state);

  /// What the two copies of a network of this size take.
  static double bytes_for(std::size_t neurons);

 private:
  using NarrowWeight = std::array<std::int64_t, 2>;

  void resize(std::size_t neurons, Alphabet alphabet);
  std::span<const NarrowWeight> narrow_row(std::size_t neuron);
  Int128 narrow_field(std::size_t bit, PackedView state);
  void round_narrow_rows();
  void round_leading_bits();
  void draw_small_integers();

  RoundedNetwork rounded_;
  bool has_threshold_ = false;
  /// Set for a network whose numbers do not fit machine integers.
  const Network* wide_ = nullptr;
  const Draw* draw_ = nullptr;
  ZeroedArray<NarrowWeight> rows_;
  std::vector<bool> row_is_ready_;
  std::vector<Int128> thresholds_;
  std::vector<std::uint32_t> scratch_;
  std::vector<std::uint32_t> open_columns_;
};

}  // namespace hopcube
