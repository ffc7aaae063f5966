#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "hopcube/model/state.hpp"
#include "hopcube/runtime/bytes.hpp"
#include "hopcube/runtime/zeroed_array.hpp"

namespace hopcube::space {

/// A bit for each state that has a predecessor. One of size zero ignores what it is told, and has
/// no count.
class ImageBitmap {
 public:
  explicit ImageBitmap(std::uint64_t states) : words_((states + 63) / 64) {}

  /// These two are safe from any thread.
  void mark(std::span<const StateIndex> states);
  /// Marks states from `first`, a multiple of 64, on. Requires a size above zero.
  void mark_words(StateIndex first, std::span<const std::uint64_t> marks);

  std::optional<std::uint64_t> count() const;

  void save(ByteWriter& out) const;
  /// Adds the saved bits. If those were not kept, neither are these from now on.
  void absorb(ByteReader& in);

 private:
  ZeroedArray<std::uint64_t> words_;
};

}  // namespace hopcube::space
