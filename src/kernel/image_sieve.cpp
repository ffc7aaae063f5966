#include "hopcube/kernel/image_sieve.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernel/gate_tables.hpp"
#include "kernel/sieve_tables.hpp"

namespace hopcube {
namespace {

static_assert(sizeof(ImageSieve::Scratch) <= ImageSieve::scratch_bytes);

/// Whether the window has this gate, counted from the top, set.
bool wants_high(const SieveTables& tables, Window window, std::size_t gate) {
  return (window.first >> (tables.stepper.parts() - 1 - gate) & 1) != 0;
}

bool may_land(const SieveTables& tables, Window window, const SieveTables::Group& tile,
              const SieveTables::Group& cell) {
  for (std::size_t gate = 0; gate < tables.cell_gates; ++gate) {
    if (wants_high(tables, window, gate) ? tile.highest[gate] < cell.lowest[gate]
                                         : tile.lowest[gate] > cell.highest[gate]) {
      return false;
    }
  }
  return true;
}

/// Puts each low half at its own level, and then at all the levels of a high half that it passes.
void fill_passing(const SieveTables& tables, Window window, const SieveTables::Group& tile,
                  std::uint32_t* passing) {
  constexpr std::size_t words = SieveTables::tile_words;
  constexpr std::size_t gate_words = SieveTables::levels * words;
  const std::size_t gates = tables.stepper.parts() - window.bits;
  std::fill_n(passing, gates * gate_words, 0);
  for (std::size_t k = 0; k < tile.end - tile.begin; ++k) {
    const std::uint16_t* const bitsets = &tables.low.bitsets[(tile.begin + k) * tables.gates];
    for (std::size_t gate = 0; gate < gates; ++gate) {
      passing[2 * std::size_t{bitsets[gate]} + k / 32] |= std::uint32_t{1} << k % 32;
    }
  }
  for (std::size_t gate = 0; gate < gates; ++gate, passing += gate_words) {
    const bool downwards = wants_high(tables, window, gate);
    std::array<std::uint32_t, words> so_far{};
    for (std::size_t k = 0; k < SieveTables::levels; ++k) {
      std::uint32_t* const bitset = passing + (downwards ? SieveTables::levels - 1 - k : k) * words;
      for (std::size_t word = 0; word < words; ++word) bitset[word] = so_far[word] |= bitset[word];
    }
  }
}

}  // namespace

std::size_t ImageSieve::widest_window(std::size_t parts) {
  return std::min<std::size_t>(parts - parts / 3 + 3, 31);
}

double ImageSieve::bytes(std::size_t parts) {
  const std::size_t low_bits = SieveTables::low_bits_for(parts);
  const std::size_t lanes = GateTables::width_for(parts) + parts + parts - narrowest_window(parts);
  return (std::exp2(low_bits) + std::exp2(parts - low_bits)) * static_cast<double>(2 * lanes + 12);
}

ImageSieve::ImageSieve(const Network& network, const Rule& rule, const Resources& resources)
    : tables_(std::make_shared<SieveTables>(network, Rule{.ties = rule.ties, .anti = rule.anti},
                                            resources)) {}

std::size_t ImageSieve::tiles() const { return tables_->low.groups.size(); }

std::span<const std::uint32_t> ImageSieve::low_halves(std::size_t tile) const {
  const SieveTables::Group& group = tables_->low.groups[tile];
  return std::span(tables_->low.halves).subspan(group.begin, group.end - group.begin);
}

std::size_t ImageSieve::low_bits() const { return tables_->low_bits; }

std::shared_ptr<ImageSieve::Scratch> ImageSieve::make_scratch() {
  return std::make_shared<Scratch>();
}

void ImageSieve::sift(Window window, std::size_t tile, Scratch& scratch, const Sink& sink) const {
  const SieveTables& tables = *tables_;
  const SieveTables::Group& lows = tables.low.groups[tile];
  fill_passing(tables, window, lows, scratch.passing.data());

  std::size_t found = 0;
  const auto pass_on = [&] {
    std::fill_n(&scratch.places[found], slack, 0);
    sink({scratch.places.data(), std::exchange(found, 0)});
  };
  const auto lands = [&](const auto& cell) { return may_land(tables, window, lows, cell); };
  const std::vector<SieveTables::Group>& cells = tables.high.groups;
  // Neighbouring cells make one run, for the sake of whole batches.
  for (auto run = std::ranges::find_if(cells, lands); run != cells.end();) {
    const auto after = std::find_if_not(run + 1, cells.end(), lands);
    const std::size_t end = after[-1].end;
    for (std::size_t begin = run->begin; begin < end; begin += SieveTables::group_size) {
      found +=
          sift_batch(tables, window, lows, begin, std::min(end, begin + SieveTables::group_size),
                     scratch, &scratch.places[found]);
      if (found >= Scratch::enough) pass_on();
    }
    run = std::find_if(after, cells.end(), lands);
  }
  pass_on();
}

}  // namespace hopcube
