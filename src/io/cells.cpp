#include "io/cells.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "hopcube/io/limits.hpp"
#include "hopcube/io/write.hpp"
#include "hopcube/model/refusal.hpp"

namespace hopcube::io {
namespace {

bool is_one_of(char c, std::string_view set) { return std::ranges::find(set, c) != set.end(); }

void check_cell_count(std::size_t rows, std::size_t cells) {
  // An eighth more leaves room for labels.
  if (rows > limits::side || cells > limits::entries + limits::entries / 8) {
    throw Refusal("the table is past the limits of {} rows or columns and {} entries", limits::side,
                  limits::entries);
  }
}

/// The length of the quoted string that `text` starts with, or 0.
std::size_t quoted_length(std::string_view text) {
  if (!text.starts_with('"')) return 0;
  std::size_t close = text.find('"', 1);
  while (close < text.size() - 1 && text[close + 1] == '"') close = text.find('"', close + 2);
  return close < text.size() ? close + 1 : 0;
}

/// The length of the cell that `text` starts with, when blanks separate cells.
std::size_t spaced_cell_length(std::string_view text) {
  std::size_t end = quoted_length(text);
  while (true) {
    end += find_outside_brackets(text.substr(end), blanks);
    const std::size_t next = text.find_first_not_of(blanks, end);
    if (next >= text.size()) return end;
    const bool lone_sign =
        is_one_of(text[next], "+-") && next + 1 < text.size() && is_one_of(text[next + 1], blanks);
    if (!lone_sign && !is_one_of(text[end - 1], "+-")) return end;
    end = next;
  }
}

/// Where the comment on a line starts, or else the line's size.
std::size_t comment_start(std::string_view line) {
  const std::string_view start = trim(line);
  if (start.starts_with('#') || start.starts_with('%') || start.starts_with("//")) {
    return is_missing_value(start.substr(0, start.find_first_of(",; \t"))) ? line.size() : 0;
  }
  // After data, only a sign with a space on each side: "gene #1" and "5 %" hold no comment.
  for (std::size_t at = 0; (at = line.find('#', at + 1)) < line.size();) {
    if (is_one_of(line[at - 1], blanks) && line.substr(at).starts_with("# ")) {
      return std::ranges::count(line.substr(0, at), '"') % 2 == 0 ? at : line.size();
    }
  }
  return line.size();
}

}  // namespace

void Grid::add(Row row) {
  if (std::ranges::all_of(row, &Cell::empty)) return;
  cells += row.size();
  check_cell_count(rows.size(), cells);
  rows.push_back(std::move(row));
}

std::size_t line_of(std::string_view text, std::string_view part) {
  return std::count(text.data(), part.data(), '\n') + 1;
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_one_of(text.front(), blanks)) text.remove_prefix(1);
  while (!text.empty() && is_one_of(text.back(), blanks)) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string_view take_line(std::string_view& rest) {
  const std::string_view line = rest.substr(0, rest.find('\n'));
  rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  return line;
}

std::size_t find_outside_brackets(std::string_view text, std::string_view symbols) {
  std::size_t depth = 0;
  for (std::size_t k = 0; k < text.size(); ++k) {
    const char c = text[k];
    if (c >= '0' && c <= '9') continue;
    if (depth == 0 && is_one_of(c, symbols)) return k;
    if (c == '(' || c == '[' || c == '{') ++depth;
    if ((c == ')' || c == ']' || c == '}') && depth > 0) --depth;
  }
  return text.size();
}

Row split_cells(std::string_view line, char delimiter) {
  Row row;
  while (true) {
    if (delimiter == ' ' && (line = trim(line)).empty()) return row;
    while (line.starts_with(' ')) line.remove_prefix(1);
    const std::size_t quoted = quoted_length(line);
    const std::size_t end =
        delimiter == ' ' ? spaced_cell_length(line)
                         : quoted + find_outside_brackets(line.substr(quoted), {&delimiter, 1});
    const Cell cell = trim(line.substr(0, end));
    check_cell_count(row.size(), 0);
    row.push_back(quoted > 0 && quoted == cell.size() ? trim(cell.substr(1, quoted - 2)) : cell);
    if (end == line.size()) return row;
    line.remove_prefix(end + 1);
  }
}

std::optional<std::size_t> to_count(Cell cell) {
  std::size_t count = 0;
  const auto [stop, error] = std::from_chars(cell.data(), cell.data() + cell.size(), count);
  if (error != std::errc{} || stop != cell.data() + cell.size()) return std::nullopt;
  return count;
}

std::string plain_symbols(std::string text) {
  static constexpr std::array<std::pair<std::string_view, char>, 13> symbols{{{"\u2212", '-'},
                                                                              {"\u2013", '-'},
                                                                              {"\u2010", '-'},
                                                                              {"\u2011", '-'},
                                                                              {"\u00A0", ' '},
                                                                              {"\u2009", ' '},
                                                                              {"\u202F", ' '},
                                                                              {"\u2148", 'i'},
                                                                              {"\u2149", 'j'},
                                                                              {"\U0001D456", 'i'},
                                                                              {"\U0001D457", 'j'},
                                                                              {"\U0001D48A", 'i'},
                                                                              {"\U0001D48B", 'j'}}};
  const auto is_ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
  std::size_t kept = std::ranges::find_if_not(text, is_ascii) - text.begin();
  for (std::string_view rest = std::string_view(text).substr(kept); !rest.empty();) {
    const auto is_next = [&](const auto& symbol) { return rest.starts_with(symbol.first); };
    const auto* found = is_ascii(rest[0]) ? symbols.end() : std::ranges::find_if(symbols, is_next);
    text[kept++] = found == symbols.end() ? rest[0] : found->second;
    rest.remove_prefix(found == symbols.end() ? 1 : found->first.size());
  }
  text.resize(kept);
  return text;
}

void blank_comments(std::string& text) {
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = take_line(rest);
    const std::string_view comment = line.substr(comment_start(line));
    std::fill_n(text.begin() + (comment.data() - text.data()), comment.size(), ' ');
  }
}

std::string quote(Cell cell) {
  constexpr std::size_t shown = 60;
  return fmt::format("'{}{}'", printable(cell.substr(0, shown)), cell.size() > shown ? "..." : "");
}

bool is_missing_value(Cell cell) {
  static constexpr std::array<std::string_view, 13> words{
      "nan",  "na",      "n/a", "<na>",     "#n/a",          "#nv",   "null",
      "none", "missing", "inf", "infinity", "indeterminate", "\u221E"};
  // A spreadsheet's errors, in any language: #DIV/0!, #NAME?, #WERT!.
  if (cell.starts_with('#') && (cell.ends_with('!') || cell.ends_with('?'))) return cell.size() > 3;
  cell.remove_prefix(std::min(cell.find_first_not_of("(+-"), cell.size()));
  return std::ranges::find(words, lower_case(cell.substr(0, cell.find_first_of("+-")))) !=
         words.end();
}

}  // namespace hopcube::io
