// Matrices as source code writes them.
//
//   file    = {[name ("=" | "<-")] [wrapper] literal [")"] [";"]}
//   wrapper = a type or a constructor that changes no value: "ComplexF64", "np.array("
//   literal = "[" rows "]" | "{" rows "}" | "\begin{bmatrix}" rows "\end{bmatrix}"
//   rows    = a list for each row, or rows of cells that ";", "\\" or a new line ends
//
// Anything else beside a literal, such as a transpose or a factor, would change it and is refused.
#include <algorithm>
#include <array>
#include <memory>

#include "hopcube/model/refusal.hpp"

#include "io/matrix_builder.hpp"
#include "io/stored_array.hpp"

namespace hopcube::io {
namespace {

constexpr std::string_view name_characters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";

bool take_symbol(std::string_view& rest, std::string_view symbol) {
  if (!trim(rest).starts_with(symbol)) return false;
  rest = trim(rest).substr(symbol.size());
  return true;
}

std::string_view take_name(std::string_view& rest) {
  rest = trim(rest);
  const std::string_view name = rest.substr(0, rest.find_first_not_of(name_characters));
  rest.remove_prefix(name.size());
  return name;
}

/// What stands in front of a literal.
struct Opening {
  std::string_view name;
  bool is_call = false;
};

/// Moves `rest` up to the literal's bracket, if the text starts with a literal.
std::optional<Opening> take_opening(std::string_view& rest) {
  constexpr std::array<std::string_view, 4> constructors{"array", "asarray", "matrix", "tensor"};
  constexpr std::array<std::string_view, 5> julia_types{"Complex", "Float", "Int", "Rational",
                                                        "Any"};
  Opening opening;
  std::string_view wrapper = take_name(rest);
  if (take_symbol(rest, "=") || take_symbol(rest, "<-"))
    opening.name = std::exchange(wrapper, take_name(rest));
  if (!wrapper.empty() && take_symbol(rest, "(")) {
    const std::string function = lower_case(wrapper.substr(wrapper.rfind('.') + 1));
    if (std::ranges::find(constructors, function) == constructors.end()) return std::nullopt;
    opening.is_call = true;
  } else if (!wrapper.empty()) {
    const auto is_type = [&](std::string_view type) { return wrapper.starts_with(type); };
    // Mathematica's Complex[1, 2] is a number.
    if (wrapper == "Complex" && !rest.starts_with('{')) return std::nullopt;
    if (std::ranges::none_of(julia_types, is_type)) return std::nullopt;
    rest.remove_prefix(find_outside_brackets(rest, "[\n"));
  }
  rest = trim(rest);
  // R labels a column [,1].
  const bool opens = (rest.starts_with('[') && !rest.starts_with("[,")) || rest.starts_with('{') ||
                     rest.starts_with("\\begin{");
  return opens ? std::optional(opening) : std::nullopt;
}

/// NumPy's print pads inside a cell, "0.5   +0.25j", and always writes both parts.
Row join_padded_parts(const Row& row) {
  Row joined;
  for (const Cell cell : row) {
    if (joined.empty() || joined.back().ends_with('j')) {
      joined.push_back(cell);
    } else if (cell.ends_with('j') && cell.find_first_of("+-") == 0 &&
               cell.find('.') < cell.size()) {
      joined.back() = Cell(joined.back().begin(), cell.end());
    } else {
      return row;
    }
  }
  return joined.empty() || joined.back().ends_with('j') ? joined : row;
}

class LiteralParser {
 public:
  LiteralParser(std::string_view text, Shape shape) : text_(text), rest_(text), shape_(shape) {}

  StoredArrays parse() {
    StoredArrays arrays;
    std::shared_ptr<Grid> grid;
    while (!(rest_ = trim(rest_)).empty()) {
      const std::string_view start = rest_;
      const std::optional<Opening> opening = take_opening(rest_);
      if (!opening) unexpected(start);
      // Lists without names, one under the other, are the rows of one matrix.
      if (!grid || !opening->name.empty()) {
        grid = std::make_shared<Grid>(Grid{text_});
        add_array(arrays,
                  {std::string(opening->name), 0, 0, [grid] { return Sheet{parse_grid(*grid)}; }});
      }
      add_literal(*grid);
      arrays.back().rows = grid->rows.size();
      arrays.back().columns = grid->rows.empty() ? 0 : grid->rows[0].size();
      if (opening->is_call) close_call();
      if (!take_symbol(rest_, ";")) take_symbol(rest_, ",");
    }
    return arrays;
  }

 private:
  [[noreturn]] void unexpected(std::string_view rest) const {
    rest = trim(rest);
    const std::size_t line = line_of(text_, rest);
    if (rest.empty()) throw Refusal("line {}: a bracket is not closed", line);
    throw Refusal("line {}: {} is not part of a plain matrix; expressions are not evaluated", line,
                  quote(take_line(rest)));
  }

  /// Removes a bracketed group from the start of `rest`, and returns its inside.
  std::string_view take_group(std::string_view& rest) const {
    const bool is_square = rest.starts_with('[');
    if (!is_square && !rest.starts_with('{')) unexpected(rest);
    const std::string_view inside =
        rest.substr(1, find_outside_brackets(rest.substr(1), is_square ? "]" : "}"));
    rest.remove_prefix(inside.size() + 1);
    if (rest.empty()) unexpected(rest);
    rest.remove_prefix(1);
    return inside;
  }

  void close_call() {
    if (take_symbol(rest_, ",") && take_symbol(rest_, "dtype") && take_symbol(rest_, "="))
      take_name(rest_);
    if (!take_symbol(rest_, ")")) unexpected(rest_);
  }

  void add_literal(Grid& grid) {
    if (take_symbol(rest_, "\\begin")) return add_latex(grid);
    const std::string_view inside = trim(take_group(rest_));
    if (inside.find_first_of("[{") == 0) return add_lists(inside, grid);
    // In Python a list goes on after a comma and a new line. In MATLAB a row ends there.
    const bool is_wrapped = shape_ == Shape::vector && inside.find(",\n") < inside.size();
    for (std::string_view rest = inside; !rest.empty();) {
      const std::size_t end = find_outside_brackets(rest, is_wrapped ? ";" : ";\n");
      add_row(rest.substr(0, end), false, grid);
      rest.remove_prefix(std::min(end + 1, rest.size()));
    }
  }

  void add_lists(std::string_view rest, Grid& grid) const {
    while (!rest.empty()) {
      add_row(take_group(rest), true, grid);
      const std::string_view gap = rest.substr(0, rest.find_first_not_of(",; \t\n"));
      // Julia makes columns of lists that only spaces separate.
      if (!rest.empty() && gap.find_first_of(",;\n") >= gap.size()) unexpected(rest);
      rest.remove_prefix(gap.size());
    }
  }

  static void add_row(std::string_view text, bool is_nested, Grid& grid) {
    text = trim(text);
    if (text.ends_with(',')) text.remove_suffix(1);
    if (find_outside_brackets(text, ",") < text.size()) return grid.add(split_cells(text, ','));
    const Row row = split_cells(text, ' ');
    grid.add(is_nested ? join_padded_parts(row) : row);
  }

  void add_latex(Grid& grid) {
    const std::string_view start = rest_;
    const std::string_view environment = take_group(rest_);
    if (!environment.ends_with("matrix")) unexpected(start);
    const std::string end = fmt::format("\\end{{{}}}", environment);
    std::string_view rows = rest_.substr(0, rest_.find(end));
    rest_.remove_prefix(rows.size());
    if (!take_symbol(rest_, end)) unexpected(rest_);
    while (!rows.empty()) {
      const std::string_view row = rows.substr(0, rows.find("\\\\"));
      grid.add(split_cells(row, '&'));
      rows.remove_prefix(std::min(row.size() + 2, rows.size()));
    }
  }

  std::string_view text_;
  std::string_view rest_;
  Shape shape_;
};

/// Overwrites MATLAB's comments after code, and the "..." that continues a line, with spaces.
void blank_matlab_marks(std::string& text) {
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = take_line(rest);
    std::string_view code = line.substr(0, line.find('%'));
    // "5%" is no comment.
    if (!code.empty() && to_count(code.substr(code.size() - 1))) code = line;
    const bool continues = trim(code).ends_with("...") && !rest.empty();
    const std::size_t kept = continues ? code.rfind("...") : code.size();
    std::fill_n(text.begin() + (line.data() - text.data()) + static_cast<std::ptrdiff_t>(kept),
                line.size() - kept + (continues ? 1 : 0), ' ');
  }
}

}  // namespace

bool is_literal(std::string_view text) { return take_opening(text).has_value(); }

StoredArrays list_literals(std::string& text, Shape shape) {
  blank_matlab_marks(text);
  return LiteralParser(text, shape).parse();
}

}  // namespace hopcube::io
