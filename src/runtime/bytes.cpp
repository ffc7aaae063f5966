#include "hopcube/runtime/bytes.hpp"

#include "hopcube/model/refusal.hpp"

namespace hopcube {

void ByteWriter::number(std::uint64_t value) {
  for (; value >= 128; value >>= 7) block_ += static_cast<char>(value | 128);
  block_ += static_cast<char>(value);
  if (block_.size() >= 1 << 18) flush();
}

void ByteWriter::text(std::string_view value) {
  number(value.size());
  block_ += value;
}

void ByteWriter::flush() {
  if (!block_.empty()) sink_(block_);
  block_.clear();
}

std::uint8_t ByteReader::byte() {
  if (block_.empty()) block_ = source_();
  if (block_.empty()) throw Refusal("the data ends early");
  const auto next = static_cast<std::uint8_t>(block_.front());
  block_.remove_prefix(1);
  return next;
}

std::uint64_t ByteReader::number(std::uint64_t most) {
  std::uint64_t value = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const std::uint64_t next = byte();
    value |= (next & 127) << shift;
    if (value > most) break;
    if (next < 128) return value;
  }
  throw Refusal("the data holds a number out of range");
}

std::string ByteReader::text() {
  std::string value;
  for (std::uint64_t left = number(); left > 0; --left) value += static_cast<char>(byte());
  return value;
}

}  // namespace hopcube
