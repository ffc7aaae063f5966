#include "io/utf8.hpp"

#include <algorithm>

#include <boost/locale/utf.hpp>

#include "hopcube/model/refusal.hpp"

namespace hopcube::io {

std::size_t utf8_prefix(std::string_view text) {
  namespace utf = boost::locale::utf;
  for (auto next = text.begin(); next != text.end();) {
    const auto start = next;
    const utf::code_point point = utf::utf_traits<char>::decode(next, text.end());
    if (point == utf::illegal || point == utf::incomplete) return start - text.begin();
  }
  return text.size();
}

std::string to_text(std::string bytes) {
  const std::size_t good = std::min(utf8_prefix(bytes), bytes.find('\0'));
  if (good < bytes.size()) {
    const std::string_view before(bytes.data(), good);
    throw Refusal("line {} is not UTF-8 text; save the file as UTF-8 (in Excel, as 'CSV UTF-8')",
                  std::ranges::count(before, '\n') + 1);
  }
  if (bytes.starts_with("\uFEFF")) bytes.erase(0, 3);
  std::size_t kept = std::min(bytes.find('\r'), bytes.size());
  for (std::size_t k = kept; k < bytes.size(); ++k) {
    if (bytes[k] == '\r' && bytes[k + 1] == '\n') continue;
    bytes[kept++] = bytes[k] == '\r' ? '\n' : bytes[k];
  }
  bytes.resize(kept);
  return bytes;
}

}  // namespace hopcube::io
