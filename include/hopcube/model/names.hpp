// The words that users type for the values of an enumeration. An enumeration joins by declaring
// `names_of(Enum)`, which lists them in the order of its values.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace hopcube {

/// The names, with `separator` between them.
std::string join_names(std::span<const std::string_view> names, std::string_view separator);

/// The position of `name` among `names`. Refuses any other word, listing the choices for `what`.
std::size_t find_name(std::span<const std::string_view> names, std::string_view name,
                      std::string_view what);

template <class Enum>
std::string_view to_name(Enum value) {
  return names_of(value)[static_cast<std::size_t>(value)];
}

template <class Enum>
Enum from_name(std::string_view name, std::string_view what) {
  return static_cast<Enum>(find_name(names_of(Enum{}), name, what));
}

}  // namespace hopcube
