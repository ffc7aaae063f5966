// What cells and rows look like: numbers, names, counters or prose.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "io/cells.hpp"

namespace hopcube::io {

using Cells = std::span<const Cell>;

/// Whether the cell is text, and not a number, a botched number or a missing value.
bool is_word(Cell cell);

/// Whether the cells have a word among them and no number, except for a bare i or j.
bool are_names(Cells cells);

/// The number of a label such as "3", or R's "[3,]" and "[,3]".
std::optional<std::size_t> label_number(Cell cell);

/// Whether the cells run 0, 1, 2, ... or 1, 2, 3, ...
bool are_counting(Cells cells);

/// The number of empty cells in front.
std::size_t margin(const Row& row);

/// The number of cells up to the last that is not empty.
std::size_t extent(const Row& row);

/// Whether the row has a number or a missing value.
bool has_value(const Row& row);

/// Whether the row has numbers, and no word but perhaps a name in front.
bool is_clean_row(const Row& row);

/// Whether `row` is a line of prose beside a table that has the row `sample`.
bool is_prose(const Row& row, const Row& sample);

}  // namespace hopcube::io
