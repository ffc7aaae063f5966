// Vector operations on lists of states and on counters indexed by state.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace hopcube {

/// The spare room that `split_by_bit` needs, in elements.
constexpr std::size_t split_slack = 8;

/// Copies the values with the given bit clear to the front of `halves`, and the others to its back.
/// Returns how many had it clear. `halves` must be longer than `values` by `split_slack`.
std::size_t split_by_bit(std::span<const std::uint32_t> values, std::size_t bit,
                         std::span<std::uint32_t> halves);

std::uint64_t count_bits(std::span<const std::uint64_t> words);

/// Marks the nonzero counters, 64 to a word of `marks`.
void mark_nonzero(const std::uint8_t* counters, std::span<std::uint64_t> marks);

}  // namespace hopcube
