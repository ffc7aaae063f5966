#pragma once

#include <optional>
#include <string_view>

#include "hopcube/io/numbers.hpp"

namespace hopcube::io {

/// The number that the whole of `text` spells, if any. Refuses one past the limits. `point` is the
/// decimal mark: '.' or ','.
std::optional<Number> try_number(std::string_view text, char point = '.');

/// Why `text`, which `try_number` did not accept, is no number.
std::string why_no_number(std::string_view text);

/// A cell as a message quotes it.
std::string quote(std::string_view text);

}  // namespace hopcube::io
