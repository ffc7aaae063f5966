#include "space/image_loads.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace hopcube::space {

ImageLoads::ImageLoads(const OrbitMap& map)
    : narrowest_(ImageSieve::narrowest_window(map.stepper().parts())),
      before_((map.size() >> narrowest_) + 1, 1) {
  constexpr std::size_t samples_a_window = 64;
  before_[0] = 0;
  std::vector<StateIndex> states(samples_a_window);
  for (std::uint64_t k = 0; k < samples_a_window * pieces();) {
    for (StateIndex& state : states) state = scramble(k++, map.bits());
    map.step(states);
    for (const StateIndex image : states) ++before_[1 + (image >> narrowest_)];
  }
  std::partial_sum(before_.begin(), before_.end(), before_.begin());
}

StateIndex ImageLoads::start_of(std::uint64_t piece) const {
  const auto start = std::ranges::lower_bound(before_, before_.back() / pieces() * piece);
  return static_cast<StateIndex>(start - before_.begin()) << narrowest_;
}

std::vector<Window> ImageLoads::windows(std::uint64_t first, std::uint64_t last,
                                        std::size_t most_bits) const {
  std::vector<Window> windows;
  for (StateIndex at = start_of(first), end = start_of(last); at < end;) {
    const std::uint64_t size = std::min(std::bit_floor(end - at), std::uint64_t{1} << most_bits);
    windows.push_back({at, static_cast<std::size_t>(std::countr_zero(at | size))});
    at += windows.back().size();
  }
  return windows;
}

std::uint64_t ImageLoads::of(Window window) const {
  return before_[(window.first + window.size()) >> narrowest_] -
         before_[window.first >> narrowest_];
}

}  // namespace hopcube::space
