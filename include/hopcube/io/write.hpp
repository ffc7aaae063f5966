// Writing matrices, and users' text (names of files and neurons) so that it stays text. In JSON,
// XML and CSV, a byte that is not UTF-8 becomes U+FFFD.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "hopcube/io/output.hpp"
#include "hopcube/model/matrix.hpp"

namespace hopcube {

/// CSV with a+bi cells, which reads back exactly. `names`, one a column, make a header row.
void write_csv(Output& output, const Matrix& matrix, std::span<const std::string> names = {});

/// One CSV cell: quoted if need be, and after an apostrophe if a spreadsheet would run it.
std::string csv_cell(std::string_view text);

/// A JSON string, with its quotes.
std::string json_string(std::string_view text);

/// A JSON list of `to_json(item)` for each item.
template <class Items, class ToJson>
std::string json_list(const Items& items, ToJson to_json, std::string_view separator = ", ") {
  std::string text = "[";
  for (const auto& item : items) {
    if (text.size() > 1) text += separator;
    text += to_json(item);
  }
  return text + "]";
}

/// Text for an XML or HTML element or quoted attribute.
std::string xml_text(std::string_view text);

/// One word of a shell command, quoted if need be.
std::string shell_word(std::string_view text);

/// Text for a terminal: one line of UTF-8, with U+FFFD for each control character.
std::string printable(std::string_view text);

}  // namespace hopcube
