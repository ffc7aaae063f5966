#include "io/stored_array.hpp"

#include "hopcube/io/limits.hpp"
#include "hopcube/model/refusal.hpp"

#include "io/cells.hpp"
#include "io/utf8.hpp"

namespace hopcube::io {
namespace {

bool is_mat_file(std::string_view bytes, const std::string& path) {
  const std::string_view mark = bytes.size() >= 128 ? bytes.substr(124, 4) : "";
  // From version 5 on, the header ends in a version and a byte order mark. Version 4 has no header.
  if (mark.find('\0') < 2 && (mark.ends_with("IM") || mark.ends_with("MI"))) return true;
  return path.ends_with(".mat") && bytes.substr(0, 4).find('\0') < 4;
}

StoredArrays list_text_arrays(std::string& text, const TableRequest& request) {
  const std::string start = lower_case(trim(text).substr(0, 20));
  if (start.starts_with('%') && start.find("matrixmarket") < 4) {
    return only_array([&text] { return read_matrix_market(text); });
  }
  if (StoredArrays variables = list_octave_text(text); !variables.empty()) return variables;
  blank_comments(text);
  if (is_literal(text)) return list_literals(text, request.shape);
  return only_array([&text, request] { return read_delimited(text, request); });
}

}  // namespace

void add_array(StoredArrays& arrays, StoredArray array) {
  if (arrays.size() == limits::arrays)
    throw Refusal("it holds more than the limit of {} arrays", limits::arrays);
  arrays.push_back(std::move(array));
}

void check_unpacked_size(std::size_t& total, std::size_t bytes) {
  if (bytes > limits::file_bytes - total) {
    throw Refusal("it unpacks to more than the limit of {} MiB", limits::file_bytes >> 20);
  }
  total += bytes;
}

StoredArray unreadable_array(std::string name, const std::string& cause) {
  return {std::move(name), 0, 0, [cause]() -> Sheet { throw Refusal("{}", cause); }};
}

StoredArrays only_array(std::function<Sheet()> load) { return {{"", 0, 0, std::move(load)}}; }

StoredArrays list_arrays(std::string& bytes, const std::string& path, const TableRequest& request) {
  if (bytes.starts_with("\x93NUMPY")) return only_array([&bytes] { return read_npy(bytes); });
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6")) return list_npz(bytes);
  if (is_mat_file(bytes, path)) return list_mat(bytes, path);
  if (bytes.starts_with("\x1f\x8b")) throw Refusal("it is compressed; unpack it with gunzip");
  if (bytes.starts_with('\x80')) throw Refusal("it is a Python pickle; use numpy.save instead");
  bytes = plain_symbols(to_text(std::move(bytes)));
  return list_text_arrays(bytes, request);
}

}  // namespace hopcube::io
