#include "hopcube/io/write.hpp"

#include <algorithm>

#include "hopcube/model/value_writer.hpp"

#include "io/utf8.hpp"

namespace hopcube {
namespace {

constexpr std::string_view replacement = "\uFFFD";

bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7f'; }

/// The text as UTF-8, with each byte replaced by `escape(byte)` unless that is empty.
template <class Escape>
std::string escaped(std::string_view text, Escape escape) {
  std::string out;
  while (true) {
    const std::size_t good = io::utf8_prefix(text);
    for (const char c : text.substr(0, good)) {
      const auto form = escape(c);
      out += form.empty() ? std::string_view(&c, 1) : std::string_view(form);
    }
    if (good == text.size()) return out;
    out += replacement;
    text.remove_prefix(good + 1);
  }
}

}  // namespace

void write_csv(Output& output, const Matrix& matrix, std::span<const std::string> names) {
  for (std::size_t column = 0; column < names.size(); ++column) {
    output.write(csv_cell(names[column]));
    output.write(column + 1 < names.size() ? "," : "\n");
  }
  const ValueWriter values(matrix.denominator());
  std::string cell;
  for (std::size_t k = 0; const Gaussian& entry : matrix.numerators()) {
    cell.clear();
    values.append(cell, entry);
    output.write(cell += ++k % matrix.columns() != 0 ? ',' : '\n');
  }
}

std::string csv_cell(std::string_view text) {
  std::string cell = escaped(text, [](char c) { return std::string_view(c == '"' ? "\"\"" : ""); });
  const std::size_t start = cell.find_first_not_of(' ');
  if (start < cell.size() && cell.find_first_of("=+-@\t\r\n") == start) cell.insert(0, 1, '\'');
  return cell.find_first_of(",;\"\t\r\n#%") < cell.size() ? '"' + cell + '"' : cell;
}

std::string json_string(std::string_view text) {
  const auto escape = [](char c) {
    if (c == '"' || c == '\\') return std::string{'\\', c};
    // An escaped < lets the string stand inside an HTML script element.
    return is_control(c) || c == '<' ? fmt::format("\\u{:04x}", int{c}) : std::string();
  };
  return '"' + escaped(text, escape) + '"';
}

std::string xml_text(std::string_view text) {
  std::string out = escaped(text, [](char c) -> std::string_view {
    if (c == '&') return "&amp;";
    if (c == '<') return "&lt;";
    if (c == '>') return "&gt;";
    if (c == '"') return "&quot;";
    if (c == '\'') return "&#39;";
    return is_control(c) && c != '\n' && c != '\t' ? replacement : "";
  });
  // XML has no way at all to write these two.
  for (const std::string_view banned : {"\uFFFE", "\uFFFF"}) {
    for (std::size_t at = 0; (at = out.find(banned, at)) < out.size();) {
      out.replace(at, banned.size(), replacement);
    }
  }
  return out;
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '+' && c <= ':') || c == '_';
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  // Only $'...' can spell a control character or a stray byte in printable UTF-8.
  const bool in_octal = printable(text) != text;
  std::string word = in_octal ? "$'" : "'";
  for (const char c : text) {
    if (in_octal && !is_plain(c)) {
      word += fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    } else {
      word += c == '\'' ? "'\\''" : std::string_view(&c, 1);
    }
  }
  return word + '\'';
}

std::string printable(std::string_view text) {
  return escaped(text, [](char c) { return is_control(c) ? replacement : ""; });
}

}  // namespace hopcube
