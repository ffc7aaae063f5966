#pragma once

#include <string>

#include "hopcube/model/network.hpp"

namespace hopcube {

/// The weights as one <svg> element: real and imaginary parts side by side on one scale, blue below
/// zero and red above, with any thresholds in a last column.
std::string heat_map_svg(const Network& network);

}  // namespace hopcube
