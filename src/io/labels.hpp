// Telling a table's numbers from what stands around them.
#pragma once

#include <string>
#include <vector>

#include "io/cells.hpp"
#include "io/stored_array.hpp"

namespace hopcube::io {

/// Removes titles, footnotes, empty margins, the header row and the index column from `grid`.
/// Returns a sheet that lacks only the matrix.
Sheet strip_labels(Grid& grid, const TableRequest& request);

/// Refuses two lists that have a name at different positions. `what` says whose names they are.
void check_same_order(const std::vector<std::string>& a, const std::vector<std::string>& b,
                      std::string_view what);

}  // namespace hopcube::io
