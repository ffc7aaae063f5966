#pragma once

#include <cstdint>

#include <hwy/targets.h>

#include "support/catch.hpp"

namespace hopcube::testing {

/// Runs `test` with dispatch forced to each instruction set that this CPU has. Needs hwy::hwy.
template <class Test>
void on_each_simd_target(Test test) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    INFO("on " << hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    test();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace hopcube::testing
