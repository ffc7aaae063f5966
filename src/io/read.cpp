#include "hopcube/io/read.hpp"

#include <sstream>

#include "io/within.hpp"

namespace hopcube {

Table read_table(const std::string& path, Shape shape, const ReadOptions& /*options*/) {
  std::istringstream text(read_text(path));
  return io::within(input_name(path), [&] {
    std::vector<Number> cells;
    std::size_t rows = 0;
    std::size_t columns = 0;
    for (std::string line; std::getline(text, line);) {
      if (line.empty() || line[0] == '#') continue;
      std::istringstream row(line);
      for (std::string cell; std::getline(row, cell, ',');) cells.push_back(parse_number(cell));
      if (++rows == 1) columns = cells.size();
      if (cells.size() != rows * columns) throw Refusal("row {} is ragged", rows);
    }
    if (shape == Shape::vector && columns == 1) std::swap(rows, columns);
    return Table{to_matrix(rows, columns, std::move(cells))};
  });
}

Network read_network(const NetworkSource& source) {
  const Table weights = read_table(source.weights, Shape::square, source.options);
  const Matrix threshold =
      source.threshold.empty() ? Matrix() : read_table(source.threshold, Shape::vector).matrix;
  return Network(weights.matrix, threshold, source.alphabet, weights.names);
}

}  // namespace hopcube
