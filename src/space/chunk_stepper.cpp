#include "space/chunk_stepper.hpp"

#include <algorithm>
#include <utility>

namespace hopcube::space {
namespace {

/// A place in the chunk, after the update of one block.
std::size_t after(const std::uint16_t* flips, std::size_t place, StateIndex mask) {
  return place ^ (flips[place] & mask);
}

}  // namespace

ChunkStepper::ChunkStepper(const OrbitMap& map)
    : map_(map), size_(std::size_t{1} << chunk_bits(map)) {}

std::size_t ChunkStepper::chunk_bits(const OrbitMap& map) {
  return std::min<std::size_t>(map.bits(), map.is_parallel() ? 10 : 12);
}

void ChunkStepper::add_images(std::uint64_t chunk, Images& images) {
  const Stepper& stepper = map_.stepper();
  const StateIndex first = chunk * size_;
  const std::size_t before = images.size();
  std::span<const StateIndex> blocks = stepper.blocks();
  if (map_.is_parallel() || blocks.front() >= size_) {
    images.resize(before + size_);
    stepper.step_range(first, std::span(images.states).subspan(before));
  } else {
    blocks = sweep_within(first, blocks);
    for (const std::uint16_t place : live_) images.add(first + place, weights_[place]);
    stepper.sweep(stepper.blocks().size() - blocks.size(),
                  std::span(images.states).subspan(before));
  }
  map_.symmetry().canonicalize(std::span(images.states).subspan(before));
}

std::span<const StateIndex> ChunkStepper::sweep_within(StateIndex first,
                                                       std::span<const StateIndex> blocks) {
  updated_.resize(size_);
  flips_.resize(size_);
  map_.stepper().update_range(first, updated_);
  std::uint16_t place = 0;
  std::ranges::transform(updated_, flips_.begin(), [&](StateIndex next) {
    return static_cast<std::uint16_t>(next ^ place++);
  });

  const auto take_block = [&]() -> StateIndex {
    if (blocks.empty() || blocks.front() >= size_) return 0;
    return std::exchange(blocks, blocks.subspan(1)).front();
  };
  const StateIndex opening = take_block();
  merge_all(opening, take_block());
  while (const StateIndex mask = take_block()) merge(mask, take_block());
  return blocks;
}

void ChunkStepper::merge_all(StateIndex first_mask, StateIndex second_mask) {
  weights_.assign(size_, 0);
  next_weights_.assign(size_, 0);
  live_.resize(size_);
  const std::uint16_t* const flips = flips_.data();
  std::uint16_t* const weights = weights_.data();
  // Neighbours tend to meet, so take them some way apart, or each would wait for the last.
  const std::size_t stride = std::min<std::size_t>(size_, 16);
  for (std::size_t start = 0; start < stride; ++start) {
#pragma GCC unroll 4
    for (std::size_t place = start; place < size_; place += stride) {
      ++weights[after(flips, after(flips, place, first_mask), second_mask)];
    }
  }
  std::size_t kept = 0;
#pragma GCC unroll 4
  for (std::size_t place = 0; place < size_; ++place) {
    live_[kept] = static_cast<std::uint16_t>(place);
    kept += weights[place] != 0 ? 1 : 0;
  }
  live_.resize(kept);
}

void ChunkStepper::merge(StateIndex first_mask, StateIndex second_mask) {
  std::size_t kept = 0;
  for (const std::size_t place : live_) {
    const std::size_t next =
        after(flips_.data(), after(flips_.data(), place, first_mask), second_mask);
    live_[kept] = static_cast<std::uint16_t>(next);
    kept += next_weights_[next] == 0 ? 1 : 0;
    next_weights_[next] += std::exchange(weights_[place], 0);
  }
  live_.resize(kept);
  weights_.swap(next_weights_);
}

}  // namespace hopcube::space
