#pragma once

#include <stdexcept>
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

}  // namespace hopcube
