// Stored integers and IEEE floats, taken apart bit by bit so that no value passes through rounding.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <optional>

#include "hopcube/io/numbers.hpp"
#include "hopcube/model/refusal.hpp"

#include "io/dtype.hpp"
#include "io/matrix_builder.hpp"

namespace hopcube::io {

Dtype parse_dtype(std::string_view text) {
  constexpr std::array<std::string_view, 16> known{"b1",  "i1", "i2",  "i4", "i8", "u1",
                                                   "u2",  "u4", "u8",  "f2", "f4", "f8",
                                                   "f16", "c8", "c16", "c32"};
  if (text.find('O') == 1) {
    throw Refusal("the array holds pickled Python objects; save array.astype(complex) instead");
  }
  if (text.find_first_of("<>|=") != 0 || std::ranges::find(known, text.substr(1)) == known.end()) {
    throw Refusal("the array's dtype {} is not a number", quote(text));
  }
  const bool swapped = text[0] == (std::endian::native == std::endian::little ? '>' : '<');
  return {text[1], std::stoul(std::string(text.substr(2))), swapped};
}

namespace {

/// The value mantissa * 2^exponent.
struct Dyadic {
  Integer mantissa;
  int exponent = 0;
};

template <class Word>
Word load(const char* bytes, bool swapped) {
  std::array<char, sizeof(Word)> copy{};
  std::memcpy(copy.data(), bytes, copy.size());
  if (swapped) std::ranges::reverse(copy);
  return std::bit_cast<Word>(copy);
}

std::uint64_t load_bits(const char* bytes, std::size_t size, bool swapped) {
  if (size == 1) return load<std::uint8_t>(bytes, swapped);
  if (size == 2) return load<std::uint16_t>(bytes, swapped);
  return size == 4 ? load<std::uint32_t>(bytes, swapped) : load<std::uint64_t>(bytes, swapped);
}

Dyadic decode_float(bool negative, std::uint64_t mantissa, int exponent) {
  if (mantissa == 0) return {};
  const int zeros = std::countr_zero(mantissa);
  const Integer odd = mantissa >> zeros;
  return {negative ? -odd : odd, exponent + zeros};
}

/// A float of 2, 4 or 8 bytes; nothing if it is not finite.
std::optional<Dyadic> decode_ieee(std::uint64_t bits, int size) {
  const int places = size == 2 ? 10 : size == 4 ? 23 : 52;
  const int top = (1 << (8 * size - 1 - places)) - 1;
  const int biased = static_cast<int>(bits >> places) & top;
  if (biased == top) return std::nullopt;
  const std::uint64_t one = std::uint64_t{1} << places;
  return decode_float((bits >> (8 * size - 1)) != 0, (bits & (one - 1)) | (biased > 0 ? one : 0),
                      std::max(biased, 1) - top / 2 - places);
}

/// One dtype names a different format on each kind of CPU. Like NumPy, this takes the local one.
std::optional<Dyadic> decode_long_double(const char* bytes, bool swapped) {
  if (sizeof(long double) != 16) throw Refusal("this machine has no 16-byte floats");
  const auto value = load<long double>(bytes, swapped);
  if (!std::isfinite(value)) return std::nullopt;
  Dyadic result;
  for (long double rest = std::frexp(value, &result.exponent); rest != 0; result.exponent -= 32) {
    long double word = 0;
    rest = std::modf(std::ldexp(rest, 32), &word);
    result.mantissa = result.mantissa * (std::int64_t{1} << 32) + static_cast<std::int64_t>(word);
  }
  return result;
}

std::optional<Dyadic> decode(const char* bytes, const Dtype& dtype) {
  const std::size_t size = dtype.kind == 'c' ? dtype.size / 2 : dtype.size;
  if (size == 16) return decode_long_double(bytes, dtype.swapped);
  const std::uint64_t bits = load_bits(bytes, size, dtype.swapped);
  const std::size_t unused = 64 - 8 * size;
  if (dtype.kind == 'b') return Dyadic{bits != 0 ? 1 : 0};
  if (dtype.kind == 'u') return Dyadic{bits};
  if (dtype.kind == 'i') return Dyadic{static_cast<std::int64_t>(bits << unused) >> unused};
  return decode_ieee(bits, static_cast<int>(size));
}

}  // namespace
}  // namespace hopcube::io

namespace hopcube {

Matrix to_matrix(const RawArray& array) {
  const io::Dtype dtype = io::parse_dtype(array.dtype);
  const auto* const real = static_cast<const char*>(array.data);
  const auto* const imaginary =
      dtype.kind == 'c' ? real + dtype.size / 2 : static_cast<const char*>(array.imaginary);
  io::MatrixBuilder builder(array.rows, array.columns);
  for (std::size_t k = 0; k < array.rows * array.columns; ++k) {
    const auto row = static_cast<std::ptrdiff_t>(k / array.columns);
    const auto column = static_cast<std::ptrdiff_t>(k % array.columns);
    const std::ptrdiff_t offset = row * array.row_stride + column * array.column_stride;
    auto re = io::decode(real + offset, dtype);
    auto im = imaginary != nullptr ? io::decode(imaginary + offset, dtype) : io::Dyadic{};
    if (!re || !im) throw Refusal("row {}, column {} is NaN or infinite", row + 1, column + 1);
    const int low = std::min({re->exponent, im->exponent, 0});
    Number number{{std::move(re->mantissa), std::move(im->mantissa)}};
    number.numerator.re <<= re->exponent - low;
    number.numerator.im <<= im->exponent - low;
    number.denominator <<= -low;
    builder.add(std::move(number));
  }
  return std::move(builder).finish();
}

}  // namespace hopcube
