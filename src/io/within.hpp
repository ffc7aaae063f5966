#pragma once

#include <string_view>

#include "hopcube/model/refusal.hpp"

namespace hopcube::io {

/// Runs `action`, putting `place` in front of any refusal.
template <class Action>
auto within(std::string_view place, const Action& action) {
  try {
    return action();
  } catch (const Refusal& refusal) {
    throw Refusal("{}: {}", place, refusal.what());
  }
}

}  // namespace hopcube::io
