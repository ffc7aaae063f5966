#include "space/image_bitmap.hpp"

#include <atomic>

#include "hopcube/kernel/lists.hpp"

namespace hopcube::space {

void ImageBitmap::mark(std::span<const StateIndex> states) {
  if (words_.empty()) return;
  std::uint64_t* const words = words_.data();
  for (const StateIndex state : states) __builtin_prefetch(words + state / 64);
  // Most bits are already set, and reading first leaves their cache lines shared.
  for (const StateIndex state : states) {
    const std::atomic_ref word(words[state / 64]);
    const std::uint64_t bit = std::uint64_t{1} << state % 64;
    if ((word.load(std::memory_order_relaxed) & bit) == 0) {
      word.fetch_or(bit, std::memory_order_relaxed);
    }
  }
}

void ImageBitmap::mark_words(StateIndex first, std::span<const std::uint64_t> marks) {
  for (std::uint64_t* word = &words_[first / 64]; const std::uint64_t bits : marks) {
    std::atomic_ref(*word++).fetch_or(bits, std::memory_order_relaxed);
  }
}

std::optional<std::uint64_t> ImageBitmap::count() const {
  if (words_.empty()) return std::nullopt;
  return count_bits(words_.span());
}

// Each nonzero word is saved as its distance from the one before, then itself.
void ImageBitmap::save(ByteWriter& out) const {
  out.number(words_.size());
  std::uint64_t gap = 0;
  for (const std::uint64_t word : words_.span()) {
    ++gap;
    if (word == 0) continue;
    out.number(std::exchange(gap, 0));
    out.number(word);
  }
  out.number(0);
}

void ImageBitmap::absorb(ByteReader& in) {
  const std::uint64_t size = in.number();
  if (size != words_.size()) words_ = {};
  for (std::uint64_t end = 0, gap = 0; (gap = in.number(size - end)) != 0;) {
    end += gap;
    const std::uint64_t word = in.number();
    if (!words_.empty()) words_[end - 1] |= word;
  }
}

}  // namespace hopcube::space
