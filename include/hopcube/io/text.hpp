// Small pieces of text that every writer needs.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "hopcube/model/state.hpp"

namespace hopcube {

/// "1,048,576".
std::string with_commas(std::uint64_t count);

/// "1 state", "1,024 states".
std::string counted(std::uint64_t count, std::string_view noun);

/// "4 complex neurons".
std::string counted_neurons(std::size_t neurons, Alphabet alphabet);

/// A share that never rounds to nothing or to everything unless it is.
std::string percent(std::uint64_t part, std::uint64_t whole);

/// "40 s", "12 min", "3.5 h", "9 days".
std::string format_duration(double seconds);

/// Rows of cells as lines of right-aligned columns; the last is left as it is if `ragged_end`.
/// One very long cell does not widen the other rows.
std::string format_columns(const std::vector<std::vector<std::string>>& rows,
                           bool ragged_end = false);

}  // namespace hopcube
