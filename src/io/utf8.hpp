#pragma once

#include <string>
#include <string_view>

namespace hopcube::io {

/// The length of the longest start of `text` that is UTF-8.
std::size_t utf8_prefix(std::string_view text);

/// The text as UTF-8 without a byte order mark, its lines ended by "\n". Refuses other encodings.
std::string to_text(std::string bytes);

}  // namespace hopcube::io
