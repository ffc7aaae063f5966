#pragma once

#include <string>
#include <string_view>

#include "hopcube/runtime/resources.hpp"

namespace hopcube::graph {

/// Runs the program `dot` from the PATH, with no shell, and returns its picture in this format.
/// Refuses, with the way out, if it is missing, fails or takes more than 30 seconds.
std::string draw_with_graphviz(std::string_view dot, std::string_view format,
                               const Resources& resources);

}  // namespace hopcube::graph
