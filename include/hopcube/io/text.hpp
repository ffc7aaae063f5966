// Small pieces of text that every writer needs.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace hopcube {

/// "1,048,576".
std::string with_commas(std::uint64_t count);

/// "1 state", "1,024 states".
std::string counted(std::uint64_t count, std::string_view noun);

/// "40 s", "12 min", "3.5 h", "9 days".
std::string format_duration(double seconds);

}  // namespace hopcube
