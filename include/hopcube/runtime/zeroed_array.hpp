#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

namespace hopcube {

/// Gives back what `allocate_zeroed` took.
struct ZeroedDeleter {
  std::size_t bytes = 0;
  void operator()(void* memory) const;
};

/// Zeroed memory, aligned to 64 bytes. A large block comes straight from the system, on huge pages
/// where there are any: it costs nothing until touched, and spares random access its TLB misses.
std::unique_ptr<void, ZeroedDeleter> allocate_zeroed(std::size_t bytes);

/// A fixed-size array on such memory, for tables with an entry per state.
template <class T>
class ZeroedArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  ZeroedArray() = default;
  explicit ZeroedArray(std::size_t size) : memory_(allocate_zeroed(size * sizeof(T))) {}

  std::size_t size() const { return memory_ ? memory_.get_deleter().bytes / sizeof(T) : 0; }
  bool empty() const { return size() == 0; }
  T* data() { return static_cast<T*>(memory_.get()); }
  const T* data() const { return static_cast<const T*>(memory_.get()); }
  T& operator[](std::size_t index) { return data()[index]; }
  const T& operator[](std::size_t index) const { return data()[index]; }
  std::span<T> span() { return {data(), size()}; }
  std::span<const T> span() const { return {data(), size()}; }

 private:
  std::unique_ptr<void, ZeroedDeleter> memory_;
};

}  // namespace hopcube
