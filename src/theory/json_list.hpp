#pragma once

#include <string>
#include <string_view>

namespace hopcube::theory {

/// A JSON list of `to_json(item)` for each item.
template <class Items, class ToJson>
std::string json_list(const Items& items, ToJson to_json, std::string_view separator = ", ") {
  std::string text = "[";
  for (const auto& item : items) {
    if (text.size() > 1) text += separator;
    text += to_json(item);
  }
  return text + "]";
}

}  // namespace hopcube::theory
