#include "hopcube/io/show.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "hopcube/io/text.hpp"
#include "hopcube/io/write.hpp"
#include "hopcube/model/structure.hpp"
#include "hopcube/model/value_writer.hpp"

namespace hopcube {
namespace {

using Strings = std::vector<std::string>;

bool is_real(const Matrix& matrix) {
  return std::ranges::all_of(matrix.numerators(), [](const Gaussian& z) { return z.im.is_zero(); });
}

Strings row_text(const Matrix& matrix, std::size_t row, bool real = false) {
  const ValueWriter values(matrix.denominator());
  Strings cells;
  for (const Gaussian& entry :
       matrix.numerators().subspan(row * matrix.columns(), matrix.columns())) {
    std::string& cell = cells.emplace_back();
    real ? values.append(cell, entry.re) : values.append(cell, entry);
  }
  return cells;
}

Matrix threshold_row(const Network& network) {
  const Matrix column = network.threshold_matrix();
  return {1,
          column.rows(),
          {column.numerators().begin(), column.numerators().end()},
          column.denominator()};
}

std::string_view diagonal_kind(const Network& network) {
  bool is_zero = true;
  bool is_non_negative = true;
  for (std::size_t k = 0; k < network.neurons(); ++k) {
    const Gaussian& weight = network.weight(k, k);
    if (!weight.im.is_zero()) return "complex";
    is_zero = is_zero && weight.is_zero();
    is_non_negative = is_non_negative && weight.re >= 0;
  }
  if (is_zero) return "zero";
  return is_non_negative ? "non-negative" : "real";
}

/// The neuron's name, or else its number.
std::string label_of(const Strings& names, std::size_t k) {
  return names.empty() ? std::to_string(k + 1) : printable(names[k]);
}

/// A header, and then each row after its label.
std::vector<Strings> labelled_rows(const Matrix& matrix, const Strings& row_names,
                                   const Strings& column_names) {
  std::vector<Strings> lines{{""}};
  for (std::size_t k = 0; k < matrix.columns(); ++k) lines[0].push_back(label_of(column_names, k));
  const bool real = is_real(matrix);
  for (std::size_t row = 0; row < matrix.rows(); ++row) {
    Strings& line = lines.emplace_back(row_text(matrix, row, real));
    line.insert(line.begin(), label_of(row_names, row));
  }
  return lines;
}

template <class Texts>
std::string json_strings(const Texts& texts) {
  return json_list(texts, json_string);
}

void write_json_rows(Output& output, const Matrix& matrix) {
  for (std::size_t row = 0; row < matrix.rows(); ++row) {
    output.print("{}\n  {}", row == 0 ? "[" : ",", json_strings(row_text(matrix, row)));
  }
  output.write("]}\n");
}

}  // namespace

void write_text(Output& output, const Network& network) {
  output.print("{}, {} states\n", counted(network.neurons(), "neuron"),
               to_name(network.alphabet()));
  output.print("Structure: {}\n", structure_words(network));
  output.print("Diagonal:  {}\n", diagonal_kind(network));
  output.print("Threshold: {}\n", network.has_threshold() ? "in the last column" : "zero");
  output.write("\nWeights, from the column's neuron to the row's:\n");
  std::vector<Strings> lines =
      labelled_rows(network.weight_matrix(), network.names(), network.names());
  if (network.has_threshold()) {
    const Matrix threshold = threshold_row(network);
    Strings column = row_text(threshold, 0, is_real(threshold));
    column.insert(column.begin(), "T");
    for (std::size_t k = 0; k < lines.size(); ++k)
      lines[k].insert(lines[k].end(), {"|", column[k]});
  }
  output.write(format_columns(lines));
}

void write_json(Output& output, const Network& network) {
  output.print("{{\"neurons\": {}, \"states\": \"{}\", \"names\": {},\n", network.neurons(),
               to_name(network.alphabet()), json_strings(network.names()));
  output.print(" \"structure\": {}, \"diagonal\": \"{}\",\n",
               json_strings(structure_names(network)), diagonal_kind(network));
  output.print(" \"threshold\": {},\n \"weights\": ",
               json_strings(row_text(threshold_row(network), 0)));
  write_json_rows(output, network.weight_matrix());
}

void write_text(Output& output, const Table& table) {
  output.print("{}, {}\n\n", counted(table.matrix.rows(), "row"),
               counted(table.matrix.columns(), "column"));
  output.write(format_columns(labelled_rows(table.matrix, {}, table.names)));
}

void write_json(Output& output, const Table& table) {
  output.print("{{\"rows\": {}, \"columns\": {}, \"names\": {},\n \"cells\": ", table.matrix.rows(),
               table.matrix.columns(), json_strings(table.names));
  write_json_rows(output, table.matrix);
}

}  // namespace hopcube
