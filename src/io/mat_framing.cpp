// From version 5 on, after a header of 128 bytes, each variable is a 32-bit type, a 32-bit length
// and that many bytes. A compressed variable is a zlib stream that holds the same again.
#include "io/mat_framing.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include <zlib.h>

#include "hopcube/model/refusal.hpp"

#include "io/stored_array.hpp"

namespace hopcube::io {
namespace {

constexpr std::size_t tag_bytes = 8;

/// The 32-bit word at `offset`, or 0 past the end.
std::size_t word_at(std::string_view bytes, std::size_t offset, bool little_endian) {
  std::size_t word = 0;
  for (std::size_t k = 0; k < 4 && offset + 4 <= bytes.size(); ++k) {
    word = word << 8 | static_cast<unsigned char>(bytes[offset + (little_endian ? 3 - k : k)]);
  }
  return word;
}

/// Checks that a variable of two dimensions has as many values as it declares. `start` holds its
/// tag, its class, its dimensions, its name and the tag of its values, each padded to 8 bytes.
void check_value_count(std::string_view start, bool little_endian) {
  constexpr std::array<std::size_t, 14> type_bytes{0, 1, 1, 2, 2, 4, 4, 4, 0, 8, 0, 0, 8, 8};
  constexpr std::size_t first_numeric_class = 6;
  constexpr std::size_t last_numeric_class = 15;
  const auto word = [&](std::size_t offset) { return word_at(start, offset, little_endian); };
  const std::size_t kind = word(16) & 0xff;
  if (word(28) != 8 || kind < first_numeric_class || kind > last_numeric_class) return;
  // Up to 4 bytes of data may share the tag, whose type then has the length in its upper half.
  const std::size_t values = word(40) > 0xffff ? 48 : 48 + (word(44) + 7) / 8 * 8;
  const std::size_t type = word(values) & 0xffff;
  const std::size_t length = word(values) > 0xffff ? word(values) >> 16 : word(values + 4);
  const std::size_t item = type < type_bytes.size() ? type_bytes[type] : 0;
  const std::size_t parts = (word(16) & 0x800) != 0 ? 2 : 1;
  if (item == 0 || length / item != word(32) * word(36) ||
      values + parts * length > tag_bytes + word(4)) {
    throw Refusal("the MAT file is damaged: a {} x {} variable has {} bytes of values", word(32),
                  word(36), length);
  }
}

void check_compressed(std::string_view packed, bool little_endian, std::size_t& unpacked) {
  z_stream stream{};
  if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data()));
  stream.avail_in = packed.size();
  std::array<char, 1 << 14> block{};
  const auto inflate_block = [&] {
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = block.size();
    return inflate(&stream, Z_NO_FLUSH);
  };
  int status = inflate_block();
  const std::string_view start(block.data(), stream.total_out);
  const std::size_t declared = tag_bytes + word_at(start, 4, little_endian);
  check_unpacked_size(unpacked, declared);
  check_value_count(start, little_endian);
  while (status == Z_OK && stream.total_out <= declared) status = inflate_block();
  if (status != Z_STREAM_END || stream.total_out != declared) {
    throw Refusal("the MAT file is damaged: a compressed variable does not unpack");
  }
}

/// Version 4 has no header. A variable is five words (a type, rows, columns, whether it is complex
/// and the length of its name), the name and the values. The type's tens give their size.
void check_version_4(std::string_view bytes) {
  constexpr std::array<std::size_t, 10> type_bytes{8, 4, 4, 2, 2, 1};
  const bool little_endian = word_at(bytes, 0, true) < 1000;
  while (!bytes.empty()) {
    const auto word = [&](std::size_t k) { return word_at(bytes, 4 * k, little_endian); };
    const std::size_t values = std::min(word(1) * word(2), bytes.size()) * (word(3) != 0 ? 2 : 1);
    const std::size_t length = 20 + word(4) + values * type_bytes[word(0) / 10 % 10];
    if (length > bytes.size()) throw Refusal("the MAT file is truncated");
    bytes.remove_prefix(length);
  }
}

}  // namespace

void check_mat_framing(std::string_view bytes) {
  constexpr std::size_t header_bytes = 128;
  constexpr std::size_t compressed = 15;
  if (bytes.substr(0, 4).find('\0') < 4) return check_version_4(bytes);
  if (bytes.size() < header_bytes) return;
  const std::string_view mark = bytes.substr(header_bytes - 4, 4);
  const bool little_endian = mark == std::string_view("\0\1IM", 4);
  if (!little_endian && mark != std::string_view("\1\0MI", 4)) return;
  std::size_t unpacked = 0;
  for (bytes.remove_prefix(header_bytes); !bytes.empty();) {
    const std::size_t length = word_at(bytes, 4, little_endian);
    if (bytes.size() < tag_bytes + length) throw Refusal("the MAT file is truncated");
    if (word_at(bytes, 0, little_endian) == compressed) {
      check_compressed(bytes.substr(tag_bytes, length), little_endian, unpacked);
    } else {
      check_value_count(bytes, little_endian);
    }
    bytes.remove_prefix(tag_bytes + length);
  }
}

}  // namespace hopcube::io
