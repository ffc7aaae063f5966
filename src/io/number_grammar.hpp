// `point` is the decimal mark, '.' or ','. The text has been through `plain_symbols`.
#pragma once

#include <string_view>

#include "hopcube/io/numbers.hpp"

namespace hopcube::io {

/// The number that the whole of `text` spells. Refuses other text, and a number past the limits.
Number read_number(std::string_view text, char point = '.');

/// Whether `text` fits the grammar with either decimal mark, whatever the limits.
bool is_number(std::string_view text);

/// Multiplies both parts.
void scale(Gaussian& value, const Integer& factor);

}  // namespace hopcube::io
