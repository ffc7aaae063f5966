// Tables with one row a line: finding the delimiter and the decimal mark.
#include <algorithm>

#include "hopcube/model/refusal.hpp"

#include "io/cell_kinds.hpp"
#include "io/labels.hpp"
#include "io/matrix_builder.hpp"
#include "io/number_grammar.hpp"

namespace hopcube::io {
namespace {

/// Whether the row is two or more numbers, or a name and numbers. It may have gaps.
bool is_numeric_row(const Row& row) {
  const auto fits = [](Cell cell) {
    return cell.empty() || is_number(cell) || is_missing_value(cell);
  };
  return row.size() > 1 && (fits(row[0]) || is_word(row[0])) &&
         std::all_of(row.begin() + 1, row.end(), fits) && std::ranges::any_of(row, is_number);
}

/// The last few lines with anything on them, last first.
std::vector<std::string_view> last_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t bytes = 0; lines.size() < 32 && bytes < 100'000 && !text.empty();) {
    const std::size_t start = text.rfind('\n') + 1;
    if (!trim(text.substr(start)).empty()) bytes += lines.emplace_back(text.substr(start)).size();
    text = text.substr(0, start == 0 ? 0 : start - 1);
  }
  return lines;
}

/// The delimiter that makes numbers of the most lines. Of two that do equally well the earlier
/// wins, so that "1,5;2,5" has decimal commas.
char find_delimiter(std::string_view text, const TableRequest& request) {
  const std::vector<std::string_view> lines = last_lines(text);
  if (lines.empty()) throw Refusal("it holds no numbers");
  const bool comma_is_decimal =
      request.decimal_comma || (request.column_has_decimal_commas && lines.size() > 1);
  char best = ' ';
  std::pair<std::ptrdiff_t, bool> best_score{0, false};
  for (const char delimiter : std::string_view(comma_is_decimal ? "\t;| " : "\t;|, ")) {
    const auto numeric_rows = std::ranges::count_if(
        lines, [&](std::string_view line) { return is_numeric_row(split_cells(line, delimiter)); });
    // Where no line is all numbers, the choice only decides which cell is blamed.
    const std::pair score{numeric_rows,
                          numeric_rows > 0 || split_cells(lines[0], delimiter).size() > 1};
    if (score > best_score) best = delimiter, best_score = score;
  }
  return best;
}

/// A Markdown fence, or a line under a header or between the rows of a typed table.
bool is_rule(std::string_view line) {
  if (line.starts_with("```")) return true;
  return line.find_first_not_of("-=+|: ") >= line.size() &&
         (line.find("---") < line.size() || line.find("===") < line.size());
}

/// Whether the cell could be a whole number with a comma after its thousands, as "-12,345" could.
bool may_group_thousands(Cell cell) {
  for (std::size_t at = 0; (at = cell.find(',', at + 1)) < cell.size();) {
    const std::size_t start = cell.find_last_not_of("0123456789", at - 1) + 1;
    const std::size_t end = std::min(cell.find_first_not_of("0123456789", at + 1), cell.size());
    if (end - at != 4 || at - start > 3 || cell[start] == '0' || start == at) return false;
  }
  return true;
}

/// The decimal mark is a comma if a comma is left in a cell, outside a pair such as (1,2).
char find_decimal_mark(const Grid& grid, const TableRequest& request) {
  std::optional<Cell> doubtful;
  for (const Row& row : grid.rows) {
    for (const Cell cell : row) {
      if (cell.find(',') >= cell.size() || find_outside_brackets(cell, ",") == cell.size())
        continue;
      if (!is_number(cell)) continue;
      if (request.decimal_comma || !may_group_thousands(cell)) return ',';
      if (!doubtful) doubtful = cell;
    }
  }
  if (!doubtful) return '.';
  if (request.column_has_decimal_commas) return ',';
  throw Refusal(
      "line {}: the comma in {} may mark decimals or thousands; add --decimal-comma, or remove it",
      line_of(grid.text, *doubtful), quote(*doubtful));
}

}  // namespace

Sheet read_delimited(std::string_view text, const TableRequest& request) {
  Grid grid{text, find_delimiter(text, request)};
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (!is_rule(line)) grid.add(split_cells(line, grid.delimiter));
  }
  if (grid.rows.empty()) throw Refusal("it holds no numbers");
  Sheet sheet = strip_labels(grid, request);
  const bool may_be_decimal_column = request.shape == Shape::vector && grid.delimiter == ',' &&
                                     grid.rows.size() > 1 && text.find('.') >= text.size();
  if (may_be_decimal_column) sheet.advice = "; if its commas mark decimals, add --decimal-comma";
  const char point = find_decimal_mark(grid, request);
  sheet.decimal_commas = point == ',';
  try {
    sheet.matrix = parse_grid(grid, point);
  } catch (const Refusal& refusal) {
    throw Refusal("{}{}", refusal.what(), may_be_decimal_column ? sheet.advice : "");
  }
  return sheet;
}

}  // namespace hopcube::io
