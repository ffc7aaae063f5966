// An experiment's tables, laid out once for text, CSV and JSON alike.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hopcube/experiment/experiment.hpp"

namespace hopcube {

struct NumberTable {
  /// The JSON key, and the name of the CSV file.
  std::string_view name;
  std::vector<std::string_view> columns;
  /// Each cell is a number, or is empty for a missing one.
  std::vector<std::vector<std::string>> rows{};
};

NumberTable length_table(const std::vector<LengthPerStart>& lengths);
NumberTable attractor_table(const Experiment& experiment);
NumberTable size_table(const Experiment& experiment);
NumberTable network_table(const Experiment& experiment);

}  // namespace hopcube
