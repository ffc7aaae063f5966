// What Octave's `save` writes by default: for each variable, "# key: value" lines and then numbers.
// The type matters, since a sparse or diagonal matrix would pass for another table.
#include <map>

#include "hopcube/model/refusal.hpp"

#include "io/matrix_builder.hpp"
#include "io/stored_array.hpp"

namespace hopcube::io {
namespace {

struct Variable {
  std::map<std::string_view, std::string_view> keys;
  std::string_view body;

  std::string_view key(std::string_view name) const {
    return keys.contains(name) ? keys.at(name) : "";
  }
  bool is(std::string_view kind) const { return key("type").find(kind) != std::string_view::npos; }
};

/// Removes a variable from `rest`, which starts at its name.
Variable take_variable(std::string_view& rest) {
  Variable variable;
  do {
    const std::string_view line = take_line(rest).substr(1);
    const std::size_t colon = line.find(':');
    if (colon < line.size())
      variable.keys[trim(line.substr(0, colon))] = trim(line.substr(colon + 1));
  } while (rest.starts_with('#') && !rest.starts_with("# name:"));
  variable.body = rest.substr(0, rest.starts_with("# name:") ? 0 : rest.find("\n# name:"));
  rest = trim(rest.substr(variable.body.size()));
  return variable;
}

/// Where each of `count` listed values goes. A sparse matrix's lines lose their two positions.
std::vector<Entry> take_places(const Variable& variable, std::size_t rows, Grid& grid) {
  std::vector<Entry> places;
  for (Row& line : grid.rows) {
    const std::size_t k = places.size();
    if (line.size() != (variable.is("sparse") ? 3 : 1)) {
      throw Refusal("line {} does not hold one entry", line_of(grid.text, line[0]));
    }
    if (variable.is("sparse")) {
      places.push_back({to_count(line[0]).value_or(0) - 1, to_count(line[1]).value_or(0) - 1});
      line = {line[2]};
    } else {
      places.push_back(variable.is("diagonal") ? Entry{k, k} : Entry{k % rows, k / rows});
    }
  }
  return places;
}

Matrix read_variable(std::string_view text, const Variable& variable, std::size_t rows,
                     std::size_t columns) {
  check_size(rows, columns);
  Grid grid{text};
  for (std::string_view rest = variable.body; !rest.empty();)
    grid.add(split_cells(take_line(rest), ' '));
  std::size_t lines = variable.keys.contains("ndims") ? rows * columns : rows;
  if (variable.is("diagonal")) lines = std::min(rows, columns);
  if (variable.is("sparse")) lines = to_count(variable.key("nnz")).value_or(0);
  if (grid.rows.size() != lines) {
    throw Refusal("it has {} lines of numbers, but declares {}", grid.rows.size(), lines);
  }
  if (variable.keys.contains("ndims") || variable.is("diagonal") || variable.is("sparse")) {
    const std::vector<Entry> places = take_places(variable, rows, grid);
    return scatter(rows, columns, places, lines == 0 ? Matrix() : parse_grid(grid));
  }
  Matrix matrix = parse_grid(grid);
  if (matrix.columns() != columns)
    throw Refusal("it has {} columns, but declares {}", matrix.columns(), columns);
  return matrix;
}

StoredArray to_stored_array(std::string_view text, Variable variable) {
  const std::string name(variable.key("name"));
  const std::string_view type = variable.key("type");
  Row sizes{variable.key("rows"), variable.key("columns")};
  if (variable.keys.contains("ndims")) sizes = split_cells(take_line(variable.body), ' ');
  if (type.ends_with("scalar")) sizes = {"1", "1"};
  const bool is_matrix =
      type.ends_with("scalar") || (type.ends_with("matrix") && !variable.is("permutation"));
  if (!is_matrix || sizes.size() != 2 || !to_count(sizes[0]) || !to_count(sizes[1])) {
    return unreadable_array(
        name, fmt::format("this {} is not a full matrix of two dimensions", quote(type)));
  }
  const std::size_t rows = *to_count(sizes[0]);
  const std::size_t columns = *to_count(sizes[1]);
  return {name, rows, columns, [=] { return Sheet{read_variable(text, variable, rows, columns)}; }};
}

}  // namespace

StoredArrays list_octave_text(std::string_view text) {
  std::string_view rest = text;
  while (rest.starts_with('#') && !rest.starts_with("# name:")) take_line(rest);
  std::string_view after_name = rest;
  take_line(after_name);
  StoredArrays arrays;
  if (!rest.starts_with("# name:") || !after_name.starts_with("# type:")) return arrays;
  while (!rest.empty()) add_array(arrays, to_stored_array(text, take_variable(rest)));
  return arrays;
}

}  // namespace hopcube::io
