// Highway 1.0's shared library calibrates a benchmark timer as it loads, which takes 4 ms: half of
// a small job. Nothing here uses that timer, and a program's own definition takes the place of a
// library's.
#include <cstdint>

namespace hwy::platform {

std::uint64_t TimerResolution() { return 1; }  // NOLINT(readability-identifier-naming)

}  // namespace hwy::platform
