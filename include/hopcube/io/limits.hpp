// Limits on input. Each is checked before the memory or time that it guards is spent.
#pragma once

#include <cstddef>

namespace hopcube::limits {

/// The bytes of a file, and of what an archive unpacks to.
constexpr std::size_t file_bytes = std::size_t{1} << 29;
/// The arrays in one file.
constexpr std::size_t arrays = 10000;
/// The entries of a matrix: N = 4,096.
constexpr std::size_t entries = std::size_t{4096} * 4096;
/// The rows, or the columns, of a table in a text file.
constexpr std::size_t side = std::size_t{1} << 20;
/// The digits of a typed number. The longest double, written out, has 1,075.
constexpr std::size_t digits = 2000;
/// The size of a decimal exponent.
constexpr int exponent = 1000;
/// The bits of a matrix's common denominator.
constexpr std::size_t denominator_bits = std::size_t{1} << 15;
/// The bytes that a matrix's numerators of more than 128 bits take together.
constexpr std::size_t wide_bytes = std::size_t{1} << 28;

}  // namespace hopcube::limits
