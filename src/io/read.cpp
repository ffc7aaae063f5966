#include "hopcube/io/read.hpp"

#include <fmt/format.h>

#include "hopcube/io/text.hpp"
#include "hopcube/model/refusal.hpp"

#include "io/input_file.hpp"
#include "io/labels.hpp"

namespace hopcube {
namespace {

/// The threshold that `source` asks for, which may be in the file of weights. Empty for none.
Table read_threshold(const NetworkSource& source, io::InputFile& weights_file) {
  constexpr std::string_view option = "--threshold-array";
  const std::string& name = source.threshold_array;
  if (name == "none") {
    if (!source.threshold.empty()) throw Refusal("--threshold contradicts --threshold-array none");
    return {};
  }
  if (source.threshold == source.weights) return weights_file.take(Shape::vector, name, option);
  if (source.threshold.empty()) {
    if (!name.empty()) return weights_file.take(Shape::vector, name, option);
    const std::string stored = weights_file.stored_threshold();
    return stored.empty() ? Table{} : weights_file.take(Shape::vector, stored, option);
  }
  const io::TableRequest request{Shape::vector, Labels::automatic, source.options.decimal_comma,
                                 weights_file.has_decimal_commas()};
  io::InputFile file(source.threshold, request, source.options);
  Table threshold = file.take(Shape::vector, name, option);
  file.note_choice();
  return threshold;
}

void check_threshold(const NetworkSource& source, const Table& weights, const Table& threshold) {
  const std::size_t length = threshold.matrix.columns();
  const bool is_stored = source.threshold.empty();
  within(input_name(is_stored ? source.weights : source.threshold), [&] {
    if (length != weights.matrix.rows()) {
      const bool may_have_header =
          length == weights.matrix.rows() + 1 && threshold.matrix(0, 0).is_zero();
      throw Refusal("the threshold has length {}, but there are {} neurons{}", length,
                    weights.matrix.rows(),
                    is_stored         ? "; --threshold-array none leaves it out"
                    : may_have_header ? "; if its first 0 is a header, remove that"
                                      : "");
    }
    io::check_same_order(weights.names, threshold.names, "the weights and the threshold");
  });
}

/// One name a line.
std::string read_names(const NetworkSource& source) {
  const auto& find_loaded = source.options.find_loaded;
  const LoadedTable* const table = find_loaded ? find_loaded(source.names) : nullptr;
  if (table == nullptr) return read_text(source.names);
  return fmt::format("{}", fmt::join(table->column_names, "\n"));
}

std::vector<std::string> neuron_names(const NetworkSource& source, const Table& weights,
                                      const Table& threshold) {
  // A lone value's label says what it is, and not whose.
  const std::vector<std::string>& labels =
      weights.names.empty() && threshold.names.size() > 1 ? threshold.names : weights.names;
  if (source.names.empty()) return labels;
  const std::string text = read_names(source);
  std::vector<std::string> names;
  return within(input_name(source.names), [&] {
    for (std::string_view rest = text; !rest.empty() && names.size() <= weights.matrix.rows();) {
      if (const io::Cell name = io::trim(io::take_line(rest)); !name.empty())
        names.emplace_back(name);
    }
    if (names.size() != weights.matrix.rows()) {
      throw Refusal("it must have one name a line for {}",
                    counted(weights.matrix.rows(), "neuron"));
    }
    io::check_same_order(labels, names, "the labels and this file");
    return names;
  });
}

}  // namespace

Table read_table(const std::string& path, Shape shape, const ReadOptions& options) {
  io::InputFile file(path, {shape, options.labels, options.decimal_comma}, options);
  Table table = file.take(shape, options.array, "--array");
  file.note_choice();
  return table;
}

Network read_network(const NetworkSource& source) {
  const ReadOptions& options = source.options;
  io::InputFile file(source.weights, {Shape::square, options.labels, options.decimal_comma},
                     options);
  const Table weights = file.take(Shape::square, options.array, "--array");
  const Table threshold = read_threshold(source, file);
  const bool has_threshold = threshold.matrix.columns() > 0;
  if (has_threshold) check_threshold(source, weights, threshold);
  file.note_choice(has_threshold ? 0 : weights.matrix.rows());
  return Network(weights.matrix, threshold.matrix, source.alphabet,
                 neuron_names(source, weights, threshold));
}

}  // namespace hopcube
