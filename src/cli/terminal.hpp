// The front end of the program. Only terminal.cpp sees CLI11, whose header is slow to compile.
#pragma once

#include <vector>

#include "cli/command.hpp"

namespace hopcube::cli {

/// Parses the command line and runs the chosen command. Prints any failure to standard error.
Exit run_program(int argc, char** argv, const std::vector<MakeCommand>& makers);

}  // namespace hopcube::cli
