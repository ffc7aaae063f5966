#include "io/cell_kinds.hpp"

#include <algorithm>
#include <functional>

#include "io/number_grammar.hpp"

namespace hopcube::io {
namespace {

bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c & 0x80) != 0;
}

/// A number or a missing value. Among names, i and j are names.
bool is_value(Cell cell) {
  return is_missing_value(cell) || (is_number(cell) && !(cell.size() == 1 && is_letter(cell[0])));
}

}  // namespace

bool is_word(Cell cell) {
  if (cell.empty() || is_number(cell) || is_missing_value(cell)) return false;
  const auto are_letters = [](char a, char b) { return is_letter(a) && is_letter(b); };
  return is_letter(cell[0]) || (cell[0] == '[' && label_number(cell)) ||
         std::ranges::adjacent_find(cell, are_letters) != cell.end();
}

bool are_names(Cells cells) {
  return std::ranges::none_of(cells, is_value) && std::ranges::any_of(cells, is_word);
}

std::optional<std::size_t> label_number(Cell cell) {
  if (cell.starts_with('[')) {
    cell.remove_prefix(std::min(cell.find_first_not_of("[,"), cell.size()));
    cell = cell.substr(0, cell.find_first_of(",]"));
  }
  return to_count(cell);
}

bool are_counting(Cells cells) {
  if (cells.empty()) return false;
  std::size_t next = label_number(cells[0]) == 0U ? 0 : 1;
  return std::ranges::all_of(cells, [&](Cell cell) { return label_number(cell) == next++; });
}

std::size_t extent(const Row& row) {
  return std::find_if_not(row.rbegin(), row.rend(), std::mem_fn(&Cell::empty)).base() - row.begin();
}

std::size_t margin(const Row& row) {
  return std::ranges::find_if_not(row, &Cell::empty) - row.begin();
}

bool has_value(const Row& row) { return std::ranges::any_of(row, is_value); }

bool is_clean_row(const Row& row) {
  const Cells cells = Cells(row).subspan(margin(row));
  return std::ranges::none_of(cells.subspan(1), is_word) && std::ranges::any_of(cells, is_number);
}

bool is_prose(const Row& row, const Row& sample) {
  const Cells cells = Cells(row).subspan(margin(row));
  if (are_names(cells)) return !std::ranges::equal(row, sample);
  if (is_value(cells[0]) || extent(row) == extent(sample)) return false;
  // Prose may hold numbers ("Run 3"), but where rows have names that is how a short row looks.
  return std::ranges::any_of(cells.subspan(is_word(sample[margin(sample)]) ? 1 : 0), is_word);
}

}  // namespace hopcube::io
