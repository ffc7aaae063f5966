#pragma once

#include <cstdint>
#include <string>

namespace hopcube {

/// The colour of an attractor, counted from 1, in every picture, as "#rrggbb". 0 gives grey.
/// `tint` blends it with white, from 0 to 1.
std::string attractor_colour(std::uint64_t attractor, double tint = 0);

}  // namespace hopcube
