// Vector operations on lists of states and on counters indexed by state.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace hopcube {

/// How far past the end of its result a function here may write, in elements.
constexpr std::size_t list_slack = 16;

/// Copies each value to `clear` or `set` by the given bit, and returns how many had it clear.
std::size_t split_by_bit(std::span<const std::uint32_t> values, std::size_t bit,
                         std::uint32_t* clear, std::uint32_t* set);

/// Marks the nonzero counters, 64 to a word of `marks`.
void mark_nonzero(const std::uint8_t* counters, std::span<std::uint64_t> marks);

}  // namespace hopcube
