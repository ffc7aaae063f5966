// NumPy's .npy (numpy.lib.format), and .npz, which is a zip archive of those.
#include <algorithm>
#include <memory>

#include <zip.h>

#include "hopcube/io/limits.hpp"
#include "hopcube/model/refusal.hpp"

#include "io/dtype.hpp"
#include "io/matrix_builder.hpp"
#include "io/stored_array.hpp"

namespace hopcube::io {
namespace {

/// The value of `key` in the header, which is a Python dictionary.
std::string_view header_value(std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', header.find(key));
  if (colon >= header.size()) throw Refusal("the array's header has no {}", key);
  const std::string_view rest = header.substr(colon + 1);
  return trim(rest.substr(0, find_outside_brackets(rest, ",}")));
}

std::string_view without_ends(std::string_view text) {
  return text.size() < 2 ? text : text.substr(1, text.size() - 2);
}

void read_shape(std::string_view shape, RawArray& array) {
  Row sizes = split_cells(without_ends(shape), ',');
  if (sizes.back().empty()) sizes.pop_back();
  if (sizes.size() > 2)
    throw Refusal("the array has {} dimensions, but a matrix has 2", sizes.size());
  sizes.insert(sizes.begin(), 2 - sizes.size(), "1");
  if (!to_count(sizes[0]) || !to_count(sizes[1])) {
    throw Refusal("the array's shape {} is damaged or past the limits", quote(shape));
  }
  array.rows = *to_count(sizes[0]);
  array.columns = *to_count(sizes[1]);
  check_size(array.rows, array.columns);
}

/// Describes the array in a file of `file_size` bytes that begins with `start`.
RawArray read_npy_header(std::string_view start, std::size_t file_size) {
  if (!start.starts_with("\x93NUMPY") || start.size() < 12)
    throw Refusal("the array is truncated or damaged");
  if (start[6] < 1 || start[6] > 3) throw Refusal("version {} of .npy is unknown", int{start[6]});
  const std::size_t header_start = start[6] == 1 ? 10 : 12;
  std::size_t length = 0;
  for (std::size_t k = header_start; k-- > 8;)
    length = length << 8 | static_cast<unsigned char>(start[k]);
  const std::string_view header = start.substr(header_start, length);
  if (header.size() < length) throw Refusal("the array's header is truncated");

  RawArray array{header.data() + length, without_ends(header_value(header, "descr"))};
  const std::size_t item = parse_dtype(array.dtype).size;
  read_shape(header_value(header, "shape"), array);
  const std::string_view fortran = header_value(header, "fortran_order");
  if (fortran != "True" && fortran != "False")
    throw Refusal("the array's order is {}", quote(fortran));
  array.row_stride = static_cast<std::ptrdiff_t>(fortran == "True" ? item : item * array.columns);
  array.column_stride = static_cast<std::ptrdiff_t>(fortran == "True" ? item * array.rows : item);

  const std::size_t needed = header_start + length + array.rows * array.columns * item;
  if (file_size < needed)
    throw Refusal("the array is truncated: it has {} of {} bytes", file_size, needed);
  if (file_size > needed) {
    throw Refusal("{} bytes follow the array; numpy.savez stores several arrays",
                  file_size - needed);
  }
  return array;
}

using Archive = std::shared_ptr<zip_t>;

Archive open_archive(std::string_view bytes) {
  zip_source_t* const source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  zip_t* const archive = zip_open_from_source(source, ZIP_RDONLY, nullptr);
  if (archive == nullptr) {
    zip_source_free(source);
    throw Refusal("the zip archive is truncated or damaged");
  }
  return {archive, zip_discard};
}

/// At most `most` bytes of a member. Reading past its end verifies its checksum.
std::string unpack(const Archive& archive, zip_uint64_t index, std::size_t most) {
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
      zip_fopen_index(archive.get(), index, 0), zip_fclose);
  if (!file) throw Refusal("cannot unpack it: {}", zip_strerror(archive.get()));
  std::string bytes(most, '\0');
  std::size_t size = 0;
  while (const zip_int64_t count = zip_fread(file.get(), bytes.data() + size, most - size)) {
    if (count < 0) throw Refusal("cannot unpack it: {}", zip_file_strerror(file.get()));
    size += count;
  }
  bytes.resize(size);
  return bytes;
}

StoredArray describe_member(const Archive& archive, const zip_stat_t& member, std::string name) {
  constexpr std::size_t longest_header = 1 << 14;
  try {
    const std::string start = unpack(archive, member.index, longest_header);
    const RawArray array = read_npy_header(start, std::max(member.size, start.size()));
    return {std::move(name), array.rows, array.columns,
            [archive, member] { return read_npy(unpack(archive, member.index, member.size + 1)); }};
  } catch (const Refusal& refusal) {
    return unreadable_array(std::move(name), refusal.what());
  }
}

}  // namespace

Sheet read_npy(std::string_view bytes) { return {to_matrix(read_npy_header(bytes, bytes.size()))}; }

StoredArrays list_npz(std::string_view bytes) {
  const Archive archive = open_archive(bytes);
  const auto has = [&](const char* name) { return zip_name_locate(archive.get(), name, 0) >= 0; };
  if (has("format.npy") && has("shape.npy") && has("data.npy")) {
    throw Refusal("it holds a SciPy sparse matrix; save it with scipy.io.mmwrite instead");
  }
  StoredArrays arrays;
  std::size_t unpacked = 0;
  for (zip_int64_t index = 0; index < zip_get_num_entries(archive.get(), 0); ++index) {
    zip_stat_t member;
    if (zip_stat_index(archive.get(), index, 0, &member) != 0)
      throw Refusal("the zip archive is damaged");
    check_unpacked_size(unpacked, member.size);
    const std::string_view name = member.name;
    if (name.ends_with(".npy"))
      add_array(arrays,
                describe_member(archive, member, std::string(name.substr(0, name.size() - 4))));
  }
  if (arrays.empty()) throw Refusal("the archive holds no .npy array; save a spreadsheet as CSV");
  return arrays;
}

}  // namespace hopcube::io
