#include "io/matrix_builder.hpp"

#include <utility>

#include "hopcube/io/limits.hpp"
#include "hopcube/io/text.hpp"
#include "hopcube/model/refusal.hpp"

#include "io/number_grammar.hpp"

namespace hopcube::io {

void check_size(std::size_t rows, std::size_t columns) {
  if (rows == 0 || columns == 0) throw Refusal("the matrix is empty ({} x {})", rows, columns);
  if (rows > limits::entries / columns) {
    throw Refusal("a {} x {} matrix is past the limit of {} entries", rows, columns,
                  with_commas(limits::entries));
  }
}

MatrixBuilder::MatrixBuilder(std::size_t rows, std::size_t columns) : rows_(rows) {
  check_size(rows, columns);
  numerators_.reserve(rows * columns);
  denominator_ids_.reserve(rows * columns);
}

void MatrixBuilder::count_width(const Gaussian& numerator, std::size_t extra_bits) {
  for (const Integer* part : {&numerator.re, &numerator.im}) {
    const std::size_t bytes = part->backend().size() * sizeof(std::uint64_t) + extra_bits / 8;
    if (bytes > 16 && !part->is_zero()) wide_bytes_ += bytes;
  }
  if (wide_bytes_ > limits::wide_bytes) {
    throw Refusal(
        "the entries are so long, or so far apart in size, that they pass the limit of {} MiB",
        limits::wide_bytes >> 20);
  }
}

void MatrixBuilder::add(Number number) {
  if (number.numerator.is_zero()) number.denominator = 1;
  const auto [place, is_new] = ids_.try_emplace(std::move(number.denominator), ids_.size());
  if (is_new && common_ % place->first != 0) {
    // Among the denominators of floats or of decimals, one always divides the other.
    common_ = place->first % common_ == 0 ? place->first : lcm(common_, place->first);
    if (msb(common_) >= limits::denominator_bits) {
      throw Refusal("the entries' common denominator is past the limit of {} bits",
                    limits::denominator_bits);
    }
  }
  count_width(number.numerator, 0);
  numerators_.push_back(std::move(number.numerator));
  denominator_ids_.push_back(place->second);
}

Matrix MatrixBuilder::finish() && {
  std::vector<const Integer*> denominators(ids_.size());
  for (const auto& [denominator, id] : ids_) denominators[id] = &denominator;
  wide_bytes_ = 0;
  for (std::size_t k = 0; k < numerators_.size(); ++k) {
    count_width(numerators_[k], msb(common_) - msb(*denominators[denominator_ids_[k]]));
  }
  std::vector<Integer> factors;
  factors.reserve(denominators.size());
  for (const Integer* denominator : denominators) factors.push_back(common_ / *denominator);
  for (std::size_t k = 0; k < numerators_.size(); ++k) {
    scale(numerators_[k], factors[denominator_ids_[k]]);
  }
  const std::size_t columns = numerators_.size() / rows_;
  return {rows_, columns, std::move(numerators_), std::move(common_)};
}

Matrix scatter(std::size_t rows, std::size_t columns, std::span<const Entry> places,
               const Matrix& values) {
  check_size(rows, columns);
  std::vector<Gaussian> entries(rows * columns);
  for (std::size_t k = 0; const auto [row, column] : places) {
    if (row >= rows || column >= columns) {
      throw Refusal("row {}, column {} is outside the {} x {} matrix", row + 1, column + 1, rows,
                    columns);
    }
    Gaussian& entry = entries[row * columns + column];
    entry = entry + values.numerators()[k++];
  }
  return {rows, columns, std::move(entries), values.denominator()};
}

Matrix parse_grid(const Grid& grid, char point) {
  if (grid.rows.empty() || grid.rows[0].empty()) throw Refusal("it holds no numbers");
  const std::size_t columns = grid.rows[0].size();
  MatrixBuilder builder(grid.rows.size(), columns);
  for (std::size_t row = 1; const Row& cells : grid.rows) {
    for (const Cell& cell : cells) {
      try {
        builder.add(read_number(cell, point));
      } catch (const Refusal& refusal) {
        throw Refusal("row {}, column {} (line {}): {}", row, &cell - cells.data() + 1,
                      line_of(grid.text, cell), refusal.what());
      }
    }
    if (cells.size() != columns) {
      throw Refusal("the table is ragged: row {}{} has {}, but row 1 has {}", row,
                    cells.empty() ? "" : fmt::format(" (line {})", line_of(grid.text, cells[0])),
                    counted(cells.size(), "cell"), columns);
    }
    ++row;
  }
  return std::move(builder).finish();
}

}  // namespace hopcube::io

namespace hopcube {

Matrix to_matrix(std::size_t rows, std::size_t columns, std::vector<Number> cells) {
  io::MatrixBuilder builder(rows, columns);
  for (Number& cell : cells) builder.add(std::move(cell));
  return std::move(builder).finish();
}

}  // namespace hopcube
