// Cutting text into cells. A cell is a view into the file's text, which gives its line for free.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hopcube::io {

using Cell = std::string_view;
using Row = std::vector<Cell>;

constexpr std::string_view blanks = " \t\n";

/// Rows of cells, not yet known to be numbers or even of one length.
struct Grid {
  std::string_view text;
  char delimiter = ' ';
  std::vector<Row> rows{};
  std::size_t cells = 0;

  /// Appends a row, unless all its cells are empty. Refuses a grid past the limits.
  void add(Row row);
};

/// The line, counted from 1, on which `part` of `text` begins.
std::size_t line_of(std::string_view text, std::string_view part);

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);

/// Removes the first line from `rest` and returns it.
std::string_view take_line(std::string_view& rest);

/// The first of `symbols` that stands outside brackets, or else the size of `text`.
std::size_t find_outside_brackets(std::string_view text, std::string_view symbols);

/// The trimmed and unquoted cells of a line. A delimiter inside quotes or brackets does not count.
/// The delimiter ' ' stands for any run of blanks, other than around the sign in "1 + 2i".
Row split_cells(std::string_view line, char delimiter);

/// The value of a cell of digits alone, such as a size or a position.
std::optional<std::size_t> to_count(Cell cell);

/// Replaces typeset minus signs, spaces and imaginary units by those on a keyboard.
std::string plain_symbols(std::string text);

/// Overwrites comments with spaces.
void blank_comments(std::string& text);

/// A cell as a message quotes it.
std::string quote(Cell cell);

/// Whether the cell is how some program writes a missing or infinite value.
bool is_missing_value(Cell cell);

}  // namespace hopcube::io
