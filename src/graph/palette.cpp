#include "hopcube/graph/palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

namespace hopcube {
namespace {

std::array<double, 3> channels_of(std::uint64_t attractor) {
  // Grey, then colours that are far apart and dark enough for thin lines on white.
  constexpr std::array<std::uint32_t, 13> chosen{0x8a9099, 0x1f6fc5, 0xe2621b, 0x16966b, 0xc9306f,
                                                 0x7a4fc9, 0xc99400, 0x0f9bb3, 0x8c5a36, 0x6c9a1c,
                                                 0xcf2e2e, 0x27407f, 0xc75fc1};
  if (attractor < chosen.size()) {
    const auto channel = [&](int shift) {
      return static_cast<double>(chosen[attractor] >> shift & 255);
    };
    return {channel(16), channel(8), channel(0)};
  }
  // Later ones go round the hues by the golden angle, at three levels of light.
  const double hue = static_cast<double>(attractor % 360 * 137 % 360) / 60;
  const auto foot = static_cast<double>(12 + 20 * (attractor % 3));
  const auto channel = [&](double offset) {
    return foot + 120 * std::clamp(std::abs(std::fmod(hue + offset, 6) - 3) - 1, 0.0, 1.0);
  };
  return {channel(0), channel(4), channel(2)};
}

}  // namespace

std::string attractor_colour(std::uint64_t attractor, double tint) {
  std::string colour = "#";
  for (const double channel : channels_of(attractor)) {
    colour += fmt::format("{:02x}", std::lround(channel + (255 - channel) * tint));
  }
  return colour;
}

}  // namespace hopcube
