#include "hopcube/runtime/zeroed_array.hpp"

#include <cstring>
#include <new>

#include <sys/mman.h>

namespace hopcube {
namespace {

constexpr std::size_t huge_page = 2 << 20;
constexpr std::align_val_t cache_line{64};

}  // namespace

std::unique_ptr<void, ZeroedDeleter> allocate_zeroed(std::size_t bytes) {
  if (bytes < huge_page) return {std::memset(operator new(bytes, cache_line), 0, bytes), {bytes}};
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr)
#ifdef MADV_HUGEPAGE
  madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  return {memory, {bytes}};
}

void ZeroedDeleter::operator()(void* memory) const {
  if (bytes < huge_page) {
    operator delete(memory, cache_line);
  } else {
    munmap(memory, bytes);
  }
}

}  // namespace hopcube
