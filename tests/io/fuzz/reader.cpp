#include <cstdint>
#include <cstdlib>

#include "../read_any.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer looks for this name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace hopcube;
  // The options come from the length, so that ordinary files serve as seeds.
  const io::TableRequest request{static_cast<Shape>(size % 3),
                                 size % 2 == 0 ? Labels::automatic : static_cast<Labels>(size % 5),
                                 size % 7 == 0, size % 11 == 0};
  if (!testing::is_refused_or_round_trips({data, data + size}, request)) std::abort();
  return 0;
}
