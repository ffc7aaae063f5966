// The density of states: how many states have each value of Re(x* M x - 2 x* T).
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "hopcube/model/network.hpp"
#include "hopcube/runtime/resources.hpp"

namespace hopcube {

/// The most parts whose states `spectrum` visits.
constexpr std::size_t max_spectrum_parts = 40;

struct Spectrum {
  struct Line {
    Integer numerator;
    std::uint64_t count = 0;
  };

  /// By rising value.
  std::vector<Line> lines;
  Integer denominator;
};

/// Refuses more than `max_spectrum_parts` parts, and more distinct values than fit in memory.
Spectrum spectrum(const Network& network, const Resources& resources = {});

}  // namespace hopcube
