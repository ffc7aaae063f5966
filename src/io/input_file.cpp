#include "io/input_file.hpp"

#include <algorithm>
#include <initializer_list>

#include "hopcube/io/write.hpp"
#include "hopcube/model/refusal.hpp"

#include "io/labels.hpp"

namespace hopcube::io {
namespace {

using ArrayList = std::vector<const StoredArray*>;

bool is_vector(const StoredArray& array) { return array.rows == 1 || array.columns == 1; }
bool is_scalar(const StoredArray& array) { return array.rows == 1 && array.columns == 1; }

bool has_shape(const StoredArray& array, Shape shape) {
  if (array.rows == 0 || array.columns == 0) return false;
  if (shape == Shape::square) return array.rows == array.columns;
  return shape == Shape::rows || is_vector(array);
}

/// Whether the array, or the struct's field, has the usual name for what has this shape.
bool has_usual_name(const StoredArray& array, Shape shape) {
  const std::string name = array.name.substr(array.name.rfind('.') + 1);
  const auto is_among = [lower = lower_case(name)](std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, lower) != names.end();
  };
  if (shape == Shape::square) return is_among({"m", "w", "weights"}) && !is_vector(array);
  if (shape == Shape::rows) return is_among({"patterns"});
  // A small t is usually time.
  return name == "T" || is_among({"threshold", "thresholds"});
}

template <class Keep>
ArrayList those(ArrayList arrays, Keep keep) {
  std::erase_if(arrays, [&](const StoredArray* array) { return !keep(*array); });
  return arrays;
}

/// "'M' (4 x 4), 'T' (1 x 4)".
std::string describe_arrays(const ArrayList& arrays) {
  constexpr std::size_t most = 12;
  std::string list;
  for (const StoredArray* array : std::span(arrays).first(std::min(arrays.size(), most))) {
    list += (list.empty() ? "" : ", ") + quote(array->name);
    if (array->rows != 0) list += fmt::format(" ({} x {})", array->rows, array->columns);
  }
  return arrays.size() > most ? fmt::format("{} and {} more", list, arrays.size() - most) : list;
}

Table square_table(Sheet sheet) {
  const std::size_t rows = sheet.matrix.rows();
  const std::size_t columns = sheet.matrix.columns();
  if (rows != columns) {
    if (rows > 1 && columns == 2 * rows)
      sheet.advice += "; if real and imaginary parts have columns of their own, join them as a+bi";
    throw Refusal("the weights must form a square matrix, not {} x {}{}", rows, columns,
                  sheet.advice);
  }
  check_same_order(sheet.row_names, sheet.column_names, "the rows and the columns");
  return {std::move(sheet.matrix),
          sheet.column_names.empty() ? sheet.row_names : sheet.column_names};
}

Table vector_table(Sheet sheet) {
  const Matrix& matrix = sheet.matrix;
  if (matrix.rows() == 1) return {std::move(sheet.matrix), std::move(sheet.column_names)};
  if (matrix.columns() != 1) {
    throw Refusal("it must be one row or one column, not {} x {}{}", matrix.rows(),
                  matrix.columns(), sheet.advice);
  }
  const std::span entries = matrix.numerators();
  return {Matrix(1, entries.size(), {entries.begin(), entries.end()}, matrix.denominator()),
          std::move(sheet.row_names)};
}

}  // namespace

InputFile::InputFile(const std::string& path, const TableRequest& request,
                     const ReadOptions& options)
    : name_(input_name(path)), options_(options) {
  if (const LoadedTable* table = options.find_loaded ? options.find_loaded(path) : nullptr) {
    arrays_ = only_array([table] {
      return Sheet{table->matrix, table->row_names, table->column_names};
    });
    return;
  }
  bytes_ = read_bytes(path);
  arrays_ = within(name_, [&] { return list_arrays(bytes_, path, request); });
}

InputFile::Choices InputFile::left() const {
  Choices arrays;
  for (const StoredArray& array : arrays_) {
    if (std::ranges::find(taken_, &array) == taken_.end()) arrays.push_back(&array);
  }
  return arrays;
}

const StoredArray& InputFile::choose(Shape shape, const std::string& name,
                                     std::string_view option) const {
  const Choices all = left();
  if (!name.empty()) {
    const Choices named = those(all, [&](const StoredArray& array) { return array.name == name; });
    if (named.size() == 1) return *named[0];
    if (!named.empty()) throw Refusal("it defines {} more than once", quote(name));
    if (all.empty() || all[0]->name.empty())
      throw Refusal("it holds no array {} for {}", quote(name), option);
    throw Refusal("it holds no array {}, only {}", quote(name), describe_arrays(all));
  }
  if (all.empty()) throw Refusal("it holds only one array");
  const Choices usual =
      those(all, [&](const StoredArray& array) { return has_usual_name(array, shape); });
  // Beside anything else, a single number is a parameter.
  const Choices larger = those(all, std::not_fn(is_scalar));
  const Choices fitting =
      those(larger, [&](const StoredArray& array) { return has_shape(array, shape); });
  for (const Choices* choices : {&all, &usual, &fitting, &larger}) {
    if (choices->size() == 1) return *choices->front();
    if (choices == &usual && !usual.empty()) break;
  }
  throw Refusal("it holds {}; choose one with {} NAME", describe_arrays(all), option);
}

Table InputFile::take(Shape shape, const std::string& name, std::string_view option) {
  const StoredArray& array = *within(name_, [&] { return &choose(shape, name, option); });
  taken_.push_back(&array);
  return within(array.name.empty() ? name_ : name_ + ", array " + quote(array.name), [&] {
    Sheet sheet = array.load();
    for (const std::string& message : sheet.notes) note(message);
    decimal_commas_ = sheet.decimal_commas;
    if (shape == Shape::square) return square_table(std::move(sheet));
    if (shape == Shape::vector) return vector_table(std::move(sheet));
    return Table{std::move(sheet.matrix), std::move(sheet.column_names)};
  });
}

std::string InputFile::stored_threshold() const {
  const Choices named =
      those(left(), [](const StoredArray& array) { return has_usual_name(array, Shape::vector); });
  if (named.size() > 1) {
    throw Refusal("{}: it holds {}; choose one with --threshold-array NAME", name_,
                  describe_arrays(named));
  }
  return named.empty() ? "" : named[0]->name;
}

void InputFile::note_choice(std::size_t neurons) const {
  if (arrays_.size() < 2) return;
  const Choices unused = left();
  std::string message = "read " + describe_arrays({taken_[0]});
  if (taken_.size() > 1) message += " with the threshold " + describe_arrays({taken_[1]});
  if (!unused.empty()) message += "; not used: " + describe_arrays(unused);
  const Choices possible = those(unused, [&](const StoredArray& array) {
    return is_vector(array) && array.rows * array.columns == neurons;
  });
  if (neurons > 0 && !possible.empty()) {
    message +=
        "; the threshold is zero unless you add --threshold-array " + shell_word(possible[0]->name);
  }
  note(message);
}

void InputFile::note(const std::string& message) const {
  if (options_.on_note) options_.on_note(name_ + ": " + message);
}

}  // namespace hopcube::io
