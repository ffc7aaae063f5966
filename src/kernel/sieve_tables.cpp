#include "kernel/sieve_tables.hpp"

#include <algorithm>
#include <numeric>

#include "hopcube/runtime/parallel.hpp"

#include "kernel/gate_ranks.hpp"
#include "kernel/gate_tables.hpp"

namespace hopcube {
namespace {

/// Lays out one side of the tables, from its ranks at each gate.
class SideBuilder {
 public:
  SideBuilder(const SieveTables& tables, const std::vector<GateRanks>& ranks, bool is_low)
      : tables_(tables),
        is_low_(is_low),
        level_shift_(std::min(tables.low_bits, GateRanks::most_bits) - SieveTables::level_bits) {
    for (const GateRanks& gate : ranks) ranks_.emplace_back(is_low ? gate.low : gate.high);
  }

  SieveTables::Side build() const {
    SieveTables::Side side;
    const std::vector<std::size_t> starts = sort_into_cells(side.halves);
    const std::size_t count = side.halves.size();
    side.rows = ZeroedArray<std::int16_t>(count * tables_.width);
    side.bitsets = ZeroedArray<std::uint16_t>(count * tables_.gates);
    const std::size_t most = is_low_ ? SieveTables::group_size : count;
    for (std::size_t cell = 0; cell + 1 < starts.size(); ++cell) {
      for (std::size_t begin = starts[cell]; begin < starts[cell + 1]; begin += most) {
        side.groups.push_back(group(side.halves, begin, std::min(begin + most, starts[cell + 1])));
      }
    }
    // In their natural order, the halves read each gate's ranks in sequence.
    std::vector<std::uint32_t> places(count);
    for (std::uint32_t place = 0; place < count; ++place) places[side.halves[place]] = place;
    for (std::size_t half = 0; half < count; ++half) {
      fill_row(half, &side.rows[places[half] * tables_.width]);
      fill_bitsets(half, &side.bitsets[places[half] * tables_.gates]);
    }
    return side;
  }

 private:
  /// Gates are counted from the top.
  std::uint8_t level(std::size_t half, std::size_t gate) const {
    const std::size_t rank = ranks_[ranks_.size() - 1 - gate][half];
    return static_cast<std::uint8_t>(std::min(rank >> level_shift_, SieveTables::levels - 1));
  }

  /// Returns where each cell starts, and the last one ends.
  std::vector<std::size_t> sort_into_cells(std::vector<std::uint32_t>& halves) const {
    std::vector<std::uint32_t> cells(ranks_.front().size());
    std::vector<std::size_t> starts((std::size_t{1} << tables_.cell_gates) + 1);
    for (std::size_t half = 0; half < cells.size(); ++half) {
      for (std::size_t gate = 0; gate < tables_.cell_gates; ++gate) {
        cells[half] = 2 * cells[half] + (level(half, gate) >> (SieveTables::level_bits - 1));
      }
      ++starts[cells[half] + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::size_t> next = starts;
    halves.resize(cells.size());
    for (std::uint32_t half = 0; half < cells.size(); ++half) halves[next[cells[half]]++] = half;
    return starts;
  }

  SieveTables::Group group(std::span<const std::uint32_t> halves, std::size_t begin,
                           std::size_t end) const {
    SieveTables::Group group{.begin = begin, .end = end};
    for (std::size_t gate = 0; gate < tables_.cell_gates; ++gate) {
      std::uint8_t lowest = SieveTables::levels;
      std::uint8_t highest = 0;
      for (const std::uint32_t half : halves.subspan(begin, end - begin)) {
        lowest = std::min(lowest, level(half, gate));
        highest = std::max(highest, level(half, gate));
      }
      group.lowest[gate] = lowest;
      group.highest[gate] = highest;
    }
    return group;
  }

  /// Two rows sum to high rank - low rank, and to one less where ranks are whole and so never in
  /// doubt. Lanes without a part stay low.
  void fill_row(std::size_t half, std::int16_t* row) const {
    const int whole = tables_.low_bits <= GateRanks::most_bits ? 1 : 0;
    std::fill_n(row, tables_.width, 1);
    for (std::size_t part = 0; part < ranks_.size(); ++part) {
      const int rank = ranks_[part][half];
      row[GateTables::lane_of(part)] =
          static_cast<std::int16_t>(is_low_ ? -rank : std::min(rank - whole, 32'767));
    }
  }

  void fill_bitsets(std::size_t half, std::uint16_t* bitsets) const {
    for (std::size_t gate = 0; gate < tables_.gates; ++gate) {
      bitsets[gate] = static_cast<std::uint16_t>((gate * SieveTables::levels + level(half, gate)) *
                                                 SieveTables::tile_words / 2);
    }
  }

  const SieveTables& tables_;
  bool is_low_;
  std::size_t level_shift_;
  /// By part, then by half.
  std::vector<std::span<const std::uint16_t>> ranks_;
};

}  // namespace

std::size_t SieveTables::low_bits_for(std::size_t parts) {
  return parts <= 32 ? std::min(parts / 2, GateRanks::most_bits) : parts / 2;
}

SieveTables::SieveTables(const Network& network, const Rule& rule, const Resources& resources)
    : stepper(network, rule),
      width(GateTables::width_for(network.parts())),
      low_bits(low_bits_for(network.parts())),
      gates(network.parts() - ImageSieve::narrowest_window(network.parts())),
      // Cells smaller than a tile would leave its bitsets half empty.
      cell_gates(
          std::min(network.parts() - ImageSieve::widest_window(network.parts()), low_bits - 8)) {
  std::vector<GateRanks> ranks(network.parts());
  parallel_for(resources, "ranking sums", ranks.size(), [&](auto part, auto) {
    ranks[part] = GateRanks(gate_form(network, rule, part), low_bits);
  });
  parallel_for(resources, "ranking sums", 2, [&](auto side, auto) {
    (side == 0 ? low : high) = SideBuilder(*this, ranks, side == 0).build();
  });
}

}  // namespace hopcube
