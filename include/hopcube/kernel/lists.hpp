// Vector operations on bitsets and on counters indexed by state.
#pragma once

#include <cstdint>
#include <span>

namespace hopcube {

std::uint64_t count_bits(std::span<const std::uint64_t> words);

/// Marks the nonzero counters, 64 to a word of `marks`.
void mark_nonzero(const std::uint8_t* counters, std::span<std::uint64_t> marks);

}  // namespace hopcube
