// What every format is read into: a list of named arrays, each converted only if it is chosen.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "hopcube/io/read.hpp"

namespace hopcube::io {

/// A matrix and what its file says around it.
struct Sheet {
  Matrix matrix;
  std::vector<std::string> row_names{};
  std::vector<std::string> column_names{};
  bool decimal_commas = false;
  /// What the user should know about how it was read.
  std::vector<std::string> notes{};
  /// What to tell the user if the matrix has the wrong shape; starts with "; ".
  std::string advice{};
};

struct StoredArray {
  /// Empty for the one array of a plain file.
  std::string name;
  /// 0 x 0 for what is not a matrix of numbers, in which case `load` refuses with the cause.
  std::size_t rows = 0;
  std::size_t columns = 0;
  /// May refer to the file's bytes.
  std::function<Sheet()> load;
};

using StoredArrays = std::vector<StoredArray>;

/// Appends an array. Refuses a file with more of them than the limit.
void add_array(StoredArrays& arrays, StoredArray array);

/// Adds `bytes` to what a file has unpacked to, and refuses a total past the limit.
void check_unpacked_size(std::size_t& total, std::size_t bytes);

/// An array that is refused for `cause` if it is chosen.
StoredArray unreadable_array(std::string name, const std::string& cause);

/// The one array of a plain file.
StoredArrays only_array(std::function<Sheet()> load);

/// What the reader of a text table needs to know.
struct TableRequest {
  Shape shape = Shape::square;
  Labels labels = Labels::automatic;
  bool decimal_comma = false;
  /// A file that belongs with this one has decimal commas, so a column of "0,5" has them too.
  bool column_has_decimal_commas = false;
};

/// The arrays in a file of any format, which is told by its content. `bytes` must outlive them,
/// and is changed. `path` is opened again only for a MAT file.
StoredArrays list_arrays(std::string& bytes, const std::string& path, const TableRequest& request);

Sheet read_npy(std::string_view bytes);
StoredArrays list_npz(std::string_view bytes);
StoredArrays list_mat(std::string_view bytes, const std::string& path);
Sheet read_matrix_market(std::string_view text);
StoredArrays list_octave_text(std::string_view text);
Sheet read_delimited(std::string_view text, const TableRequest& request);

/// Whether the text starts as "[1 2; 3 4]", "M = np.array([[1, 2], ..." or "{{1, 2}, ..." does.
bool is_literal(std::string_view text);
StoredArrays list_literals(std::string& text, Shape shape);

}  // namespace hopcube::io
