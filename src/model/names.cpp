#include "hopcube/model/names.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "hopcube/model/refusal.hpp"

namespace hopcube {

std::string join_names(std::span<const std::string_view> names, std::string_view separator) {
  return fmt::format("{}", fmt::join(names, separator));
}

std::size_t find_name(std::span<const std::string_view> names, std::string_view name,
                      std::string_view what) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) {
    throw Refusal("{} must be one of {}, not '{}'", what, join_names(names, ", "), name);
  }
  return static_cast<std::size_t>(found - names.begin());
}

}  // namespace hopcube
