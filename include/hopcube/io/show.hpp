// What was read, shown exactly.
#pragma once

#include "hopcube/io/output.hpp"
#include "hopcube/io/read.hpp"

namespace hopcube {

/// The weights in aligned columns, with the names, the threshold and the structure.
void write_text(Output& output, const Network& network);
void write_json(Output& output, const Network& network);

/// The same for a vector or for patterns.
void write_text(Output& output, const Table& table);
void write_json(Output& output, const Table& table);

}  // namespace hopcube
