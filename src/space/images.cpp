#include "space/images.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace hopcube::space {

ChunkStepper::ChunkStepper(const OrbitMap& map)
    : map_(map), size_(std::size_t{1} << chunk_bits(map)) {}

std::size_t ChunkStepper::chunk_bits(const OrbitMap& map) {
  return std::min<std::size_t>(map.bits(), map.stepper().blocks().size() == 1 ? 10 : 12);
}

void ChunkStepper::add_images(std::uint64_t chunk, Images& images) {
  const Stepper& stepper = map_.stepper();
  const StateIndex first = chunk * size_;
  const std::size_t before = images.size();
  std::span<const StateIndex> blocks = stepper.blocks();
  if (blocks.size() == 1 || blocks.front() >= size_) {
    images.resize(before + size_);
    stepper.step_range(first, std::span(images.states).subspan(before));
  } else {
    updated_.resize(size_);
    stepper.update_range(first, updated_);
    live_.resize(size_);
    std::iota(live_.begin(), live_.end(), 0);
    weights_.assign(size_, 1);
    next_weights_.assign(size_, 0);
    for (; !blocks.empty() && blocks.front() < size_; blocks = blocks.subspan(1)) {
      merge(blocks.front());
    }
    for (const std::uint16_t place : live_) images.add(first + place, weights_[place]);
    for (const StateIndex mask : blocks) {
      stepper.update(mask, std::span(images.states).subspan(before));
    }
  }
  map_.symmetry().canonicalize(std::span(images.states).subspan(before));
}

void ChunkStepper::merge(StateIndex mask) {
  next_live_.resize(live_.size());
  std::size_t count = 0;
  for (const std::uint16_t place : live_) {
    const auto next = static_cast<std::uint16_t>(place ^ ((place ^ updated_[place]) & mask));
    next_live_[count] = next;
    count += next_weights_[next] == 0 ? 1 : 0;
    next_weights_[next] += std::exchange(weights_[place], 0);
  }
  next_live_.resize(count);
  live_.swap(next_live_);
  weights_.swap(next_weights_);
}

}  // namespace hopcube::space
