#pragma once

#include <string_view>

namespace hopcube::io {

/// Refuses a MAT file of version 4 to 7 whose variables are cut short, fail their checksums or
/// unpack past the limit. matio checks none of this, and would return made-up numbers.
void check_mat_framing(std::string_view bytes);

}  // namespace hopcube::io
