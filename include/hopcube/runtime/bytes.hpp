// Streams of whole numbers and strings, in which partial results are saved. A number is LEB128:
// seven bits a byte, lowest first, with the top bit set on all bytes but the last.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace hopcube {

class ByteWriter {
 public:
  /// Passes the bytes on to `sink` in blocks, the last of them at `flush`.
  explicit ByteWriter(std::function<void(std::string_view)> sink) : sink_(std::move(sink)) {}

  void number(std::uint64_t value);
  /// Its length, then its bytes.
  void text(std::string_view value);
  void flush();

 private:
  std::function<void(std::string_view)> sink_;
  std::string block_;
};

class ByteReader {
 public:
  /// `source` gives the next block, which lasts until it is called again; an empty one at the end.
  explicit ByteReader(std::function<std::string_view()> source) : source_(std::move(source)) {}
  /// Reads from bytes that outlive it.
  explicit ByteReader(std::string_view bytes)
      : source_([] { return std::string_view(); }), block_(bytes) {}

  /// These refuse a stream that ends early. `number` also refuses a value above `most`.
  std::uint64_t number(std::uint64_t most = ~std::uint64_t{0});
  std::string text();

 private:
  std::uint8_t byte();

  std::function<std::string_view()> source_;
  std::string_view block_;
};

}  // namespace hopcube
