#pragma once

#include <stdexcept>
#include <string_view>
#include <utility>

#include <fmt/core.h>

namespace hopcube {

/// An input or request that hopcube will not act on. The message names the cause and, where there
/// is one, the way out.
class Refusal : public std::runtime_error {
 public:
  template <class... Args>
  explicit Refusal(fmt::format_string<Args...> message, Args&&... args)
      : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

/// Runs `action`, putting `place` in front of any refusal.
template <class Action>
auto within(std::string_view place, const Action& action) {
  try {
    return action();
  } catch (const Refusal& refusal) {
    throw Refusal("{}: {}", place, refusal.what());
  }
}

}  // namespace hopcube
