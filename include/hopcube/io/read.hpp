// The one reader of weights, thresholds and patterns. docs/files.md lists the formats. Whatever is
// wrong or ambiguous is refused with the file, the place and the cause.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "hopcube/io/files.hpp"
#include "hopcube/io/numbers.hpp"
#include "hopcube/model/names.hpp"
#include "hopcube/model/network.hpp"

namespace hopcube {

/// What a file is expected to hold.
enum class Shape {
  square,  ///< weights
  vector,  ///< a threshold or a Toeplitz first row, as a row or a column; returned as one row
  rows     ///< patterns, one a row: any rectangle
};

constexpr std::array<std::string_view, 3> names_of(Shape) {
  return {"weights", "vector", "patterns"};
}

/// Which edges of a text table are labels and not numbers.
enum class Labels { automatic, none, header, index, both };

constexpr std::array<std::string_view, 5> names_of(Labels) {
  return {"auto", "none", "header", "index", "both"};
}

/// A table in memory that stands in for a file. Either list of names may be empty.
struct LoadedTable {
  Matrix matrix;
  std::vector<std::string> row_names{};
  std::vector<std::string> column_names{};
};

/// Settles what a file leaves open.
struct ReadOptions {
  /// The array to take from a file that holds several; empty for the obvious one.
  std::string array{};
  Labels labels = Labels::automatic;
  /// Commas mark decimals, even where they could separate cells or group thousands.
  bool decimal_comma = false;
  /// Hears what the user should know about how a file was read.
  std::function<void(const std::string&)> on_note{};
  /// The table to take in place of the file at a path, or null. It is checked as a file would be.
  std::function<const LoadedTable*(const std::string& path)> find_loaded{};
};

struct Table {
  Matrix matrix;
  /// One neuron name a column, or none at all.
  std::vector<std::string> names{};
};

/// Reads a table from a file, or from standard input if `path` is "-".
Table read_table(const std::string& path, Shape shape, const ReadOptions& options = {});

/// Where a network is stored.
struct NetworkSource {
  std::string weights{};
  /// A file; empty for the threshold stored beside the weights, or else zero.
  std::string threshold{};
  Alphabet alphabet = Alphabet::complex;
  /// `array` and `labels` are about the file of weights alone.
  ReadOptions options{};
  /// The array that holds the threshold; empty for the obvious one, and "none" for no threshold.
  std::string threshold_array{};
  /// A file with one neuron name a line, in place of any labels.
  std::string names{};
};

/// Notes which arrays were taken from a file that holds several, and which were left.
Network read_network(const NetworkSource& source);

}  // namespace hopcube
