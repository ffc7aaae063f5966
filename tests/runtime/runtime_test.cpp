#include <numeric>
#include <vector>

#include "hopcube/runtime/parallel.hpp"

#include "support/catch.hpp"

using namespace hopcube;

TEST_CASE("sizes are read in powers of 1024") {
  CHECK(parse_bytes("4G") == 4ULL << 30);
  CHECK(parse_bytes("512mb") == 512 << 20);
  CHECK(parse_bytes("1.5 GiB") == 3ULL << 29);
  CHECK(parse_bytes("1000") == 1000);
  for (const char* text : {"", "0", "-1G", "G", "4X", "4GG", "nan", "99999999999T"}) {
    CHECK_REFUSED(parse_bytes(text), "not a size");
  }
  CHECK_REFUSED(Resources{.memory = 1 << 20}.require_memory(3 << 29, "this"), "1.5 GiB");
}

TEST_CASE("parallel_for runs each task once and passes a failure on") {
  const Resources resources{.threads = 3};
  std::vector<std::uint64_t> sums(3);
  parallel_for(resources, "", 1000, [&](auto task, auto worker) { sums.at(worker) += task; });
  CHECK(std::accumulate(sums.begin(), sums.end(), 0ULL) == 999 * 1000 / 2);

  const auto fail = [](std::uint64_t task, std::size_t) {
    if (task == 7) throw Refusal("seven");
  };
  CHECK_REFUSED(parallel_for(resources, "", 1ULL << 40, fail), "seven");
}
