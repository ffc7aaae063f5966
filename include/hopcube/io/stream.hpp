#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "hopcube/io/output.hpp"
#include "hopcube/runtime/resources.hpp"

namespace hopcube {

/// Writes `count` items in order, formatting them on all threads. `append(text, first, last)` adds
/// the items from `first` up to `last`, at most `piece` of them. Holds a few pieces at a time.
void write_in_order(Output& output, const Resources& resources, std::uint64_t count,
                    std::uint64_t piece,
                    const std::function<void(std::string&, std::uint64_t, std::uint64_t)>& append);

}  // namespace hopcube
