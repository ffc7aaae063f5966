// Matrix Market (math.nist.gov/MatrixMarket/formats.html), read here because the libraries for it
// round each value to a double.
#include <algorithm>
#include <array>

#include "hopcube/io/limits.hpp"
#include "hopcube/model/refusal.hpp"

#include "io/matrix_builder.hpp"
#include "io/number_grammar.hpp"
#include "io/stored_array.hpp"

namespace hopcube::io {
namespace {

enum class Object { matrix, vector };
enum class Layout { array, coordinate };
enum class Field { real, double_precision, integer, unsigned_integer, complex, pattern };
enum class Symmetry { general, symmetric, skew_symmetric, hermitian };

constexpr std::array<std::string_view, 2> names_of(Object) { return {"matrix", "vector"}; }
constexpr std::array<std::string_view, 2> names_of(Layout) { return {"array", "coordinate"}; }
constexpr std::array<std::string_view, 6> names_of(Field) {
  return {"real", "double", "integer", "unsigned-integer", "complex", "pattern"};
}
constexpr std::array<std::string_view, 4> names_of(Symmetry) {
  return {"general", "symmetric", "skew-symmetric", "hermitian"};
}

class MarketParser {
 public:
  explicit MarketParser(std::string_view text) : text_(text), rest_(trim(text)) {}

  Sheet parse() && {
    try {
      read_banner();
      read_sizes();
      MatrixBuilder values;
      for (std::size_t k = 0; k < entries_; ++k) read_entry(k, values);
      if (!next_line().empty())
        throw Refusal("there are more than the {} entries declared", entries_);
      values_ = std::move(values).finish();
    } catch (const Refusal& refusal) {
      throw Refusal("line {}: {}", line_of(text_, line_), refusal.what());
    }
    sheet_.matrix = scatter(rows_, columns_, places_, values_);
    return std::move(sheet_);
  }

 private:
  /// The cells of the next line that is neither blank nor a comment; none at the end.
  Row next_line() {
    while (!rest_.empty()) {
      line_ = trim(take_line(rest_));
      if (!line_.empty() && !line_.starts_with('%')) return split_cells(line_, ' ');
    }
    return {};
  }

  static std::size_t whole(Cell cell) {
    const std::optional<std::size_t> count = to_count(cell);
    if (!count) throw Refusal("{} is not a size or a position within the limits", quote(cell));
    return *count;
  }

  void read_banner() {
    line_ = take_line(rest_);
    const std::string banner = lower_case(line_);
    const Row words = split_cells(banner, ' ');
    if (words.size() != 5)
      throw Refusal("the banner must name an object, a format, a field and a symmetry");
    object_ = from_name<Object>(words[1], "the object");
    layout_ = from_name<Layout>(words[2], "the format");
    field_ = from_name<Field>(words[3], "the field");
    symmetry_ = from_name<Symmetry>(words[4], "the symmetry");
    if (field_ == Field::pattern && layout_ == Layout::array)
      throw Refusal("an array has no pattern field");
  }

  std::size_t dimensions() const { return object_ == Object::matrix ? 2 : 1; }

  void read_sizes() {
    const Row sizes = next_line();
    const std::size_t expected = dimensions() + (layout_ == Layout::coordinate ? 1 : 0);
    if (sizes.size() != expected) throw Refusal("{} sizes must follow the banner", expected);
    rows_ = whole(sizes[0]);
    columns_ = object_ == Object::matrix ? whole(sizes[1]) : 1;
    check_size(rows_, columns_);
    if (symmetry_ != Symmetry::general && rows_ != columns_) {
      throw Refusal("a {} matrix must be square, not {} x {}", to_name(symmetry_), rows_, columns_);
    }
    entries_ = layout_ == Layout::coordinate ? whole(sizes.back()) : array_entries();
    if (entries_ > limits::entries)
      throw Refusal("{} entries are past the limit of {}", entries_, limits::entries);
    stored_.resize(symmetry_ == Symmetry::general ? 0 : rows_ * columns_);
  }

  std::size_t array_entries() {
    if (symmetry_ == Symmetry::general) return rows_ * columns_;
    const std::size_t triangle = rows_ * (rows_ + 1) / 2;
    if (symmetry_ != Symmetry::skew_symmetric) return triangle;
    // The format leaves out the zero diagonal, but SciPy writes it for complex matrices.
    MarketParser ahead = *this;
    std::size_t lines = 0;
    while (!ahead.next_line().empty()) ++lines;
    if (lines == triangle) return triangle;
    next_.row = skipped_diagonal_ = 1;
    return triangle - rows_;
  }

  /// An array runs down each column, or down its part in the lower triangle.
  Entry next_array_place() {
    const Entry place = next_;
    if (++next_.row == rows_) {
      ++next_.column;
      next_.row = symmetry_ == Symmetry::general ? 0 : next_.column + skipped_diagonal_;
    }
    return place;
  }

  Entry coordinates(const Row& cells) const {
    const Entry place{whole(cells[0]) - 1, object_ == Object::matrix ? whole(cells[1]) - 1 : 0};
    if (place.row >= rows_ || place.column >= columns_) {
      throw Refusal("row {}, column {} is outside the {} x {} matrix, which counts from 1",
                    place.row + 1, place.column + 1, rows_, columns_);
    }
    return place;
  }

  void read_entry(std::size_t entry, MatrixBuilder& values) {
    const Row cells = next_line();
    if (cells.empty())
      throw Refusal("the file is truncated: it ends after {} of {} entries", entry, entries_);
    const std::size_t first = layout_ == Layout::coordinate ? dimensions() : 0;
    const std::size_t parts = field_ == Field::complex ? 2 : field_ == Field::pattern ? 0 : 1;
    if (cells.size() != first + parts) {
      throw Refusal("an entry must have {} numbers, not {}", first + parts, cells.size());
    }
    const Entry place = layout_ == Layout::coordinate ? coordinates(cells) : next_array_place();
    Number value = parts == 0 ? Number{{1, 0}}
                   : parts == 1
                       ? read_number(cells[first])
                       : read_number(fmt::format("({},{})", cells[first], cells[first + 1]));
    if (symmetry_ != Symmetry::general) add_mirror_image(place, value, values);
    places_.push_back(place);
    values.add(std::move(value));
  }

  void add_mirror_image(Entry place, const Number& value, MatrixBuilder& values) {
    const auto [row, column] = place;
    Number image = value;
    if (symmetry_ == Symmetry::skew_symmetric) image.numerator = -value.numerator;
    if (symmetry_ == Symmetry::hermitian) image.numerator = conj(value.numerator);
    if (row == column) {
      if (image.numerator == value.numerator || !sheet_.notes.empty()) return;
      sheet_.notes.push_back(
          fmt::format("line {}: a {} matrix cannot have this diagonal entry; it is kept as written",
                      line_of(text_, line_), to_name(symmetry_)));
      return;
    }
    if (stored_[column * rows_ + row]) {
      throw Refusal("a {} file stores one triangle, but this has both ({}, {}) and ({}, {})",
                    to_name(symmetry_), row + 1, column + 1, column + 1, row + 1);
    }
    stored_[row * rows_ + column] = true;
    places_.push_back({column, row});
    values.add(std::move(image));
  }

  std::string_view text_;
  std::string_view rest_;
  std::string_view line_;
  Object object_{};
  Layout layout_{};
  Field field_{};
  Symmetry symmetry_{};
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::size_t entries_ = 0;
  std::size_t skipped_diagonal_ = 0;
  Entry next_{};
  std::vector<bool> stored_;
  std::vector<Entry> places_;
  Matrix values_;
  Sheet sheet_;
};

}  // namespace

Sheet read_matrix_market(std::string_view text) { return MarketParser(text).parse(); }

}  // namespace hopcube::io
