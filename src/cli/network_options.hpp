// The options that say where a network or a table is, and how to read it.
#pragma once

#include "hopcube/io/read.hpp"

#include "cli/command.hpp"

namespace hopcube::cli {

/// --array, --labels and --decimal-comma. Also connects the reader to the front end.
void add_read_options(Command& command, ReadOptions& options);

/// The argument WEIGHTS, --threshold, --states, and the options of the reader.
void add_network_options(Command& command, NetworkSource& source, bool required = true);

}  // namespace hopcube::cli
