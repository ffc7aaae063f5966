#include "space/in_degrees.hpp"

#include <bit>
#include <cstring>

#include "hopcube/kernel/lists.hpp"

namespace hopcube::space {
namespace {

/// Counters beyond the CPU's caches are fetched this far ahead of their increments.
constexpr std::size_t lookahead = 48;
static_assert(lookahead <= ImageSieve::slack);

template <bool Prefetch>
void increment(std::uint8_t* counters, Window window, std::span<const std::uint32_t> places,
               Images& spilled) {
#pragma GCC unroll 4
  for (const std::uint32_t& place : places) {
    if constexpr (Prefetch) __builtin_prefetch(counters + (&place)[lookahead], 1);
    if (++counters[place] != 0) [[likely]] {
      continue;
    }
    // One predecessor stays behind, to mark the state as an image.
    counters[place] = 1;
    if (place < window.size()) spilled.add(window.first + place, 255);
  }
}

}  // namespace

InDegrees::InDegrees(const ImageSieve& sieve, std::size_t most_window_bits)
    : sieve_(sieve), counters_((std::size_t{1} << most_window_bits) + 1) {}

void InDegrees::count(Window window, std::size_t tile, const std::function<Images&()>& inbox) {
  const auto add = window.bits > 22 ? increment<true> : increment<false>;
  sieve_.sift(window, tile, *scratch_,
              [&](auto places) { add(counters_.data(), window, places, inbox()); });
  counters_[window.size()] = 0;
}

std::span<const std::uint64_t> InDegrees::drain(Window window, std::size_t first, Images& images) {
  std::uint8_t* const counters = &counters_[first];
  mark_nonzero(counters, marks_);
  const std::size_t before = images.size();
  const std::size_t found = count_bits(marks_);
  if (found == 0) return marks_;
  images.resize(before + found);
  StateIndex* state = &images.states[before];
  std::uint32_t* weight = &images.weights[before];
  for (std::size_t word = 0; word < marks_.size(); ++word) {
    for (std::uint64_t bits = marks_[word]; bits != 0; bits &= bits - 1) {
      const std::size_t place = 64 * word + std::countr_zero(bits);
      *state++ = window.first + first + place;
      *weight++ = counters[place];
    }
  }
  std::memset(counters, 0, drain_size);
  return marks_;
}

}  // namespace hopcube::space
