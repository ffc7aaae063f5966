#include <utility>

#include "hopcube/model/names.hpp"
#include "hopcube/model/refusal.hpp"
#include "hopcube/theory/store.hpp"

namespace hopcube {

std::vector<State> to_patterns(const Matrix& table, Alphabet alphabet) {
  constexpr std::array<std::string_view, 3> values{"±1±i", "±1", "0 or 1"};
  const Integer& high = table.denominator();
  const Integer low = high * part_value(alphabet, false);
  const auto is_part = [&](const Integer& value) { return value == high || value == low; };
  const bool complex = alphabet == Alphabet::complex;
  std::vector<State> patterns(table.rows());
  for (std::size_t k = 0; const Gaussian& entry : table.numerators()) {
    if (!is_part(entry.re) || !(complex ? is_part(entry.im) : entry.im.is_zero())) {
      throw Refusal("neuron {} of pattern {} is {}, but {} states are {}; --states chooses others",
                    k % table.columns() + 1, k / table.columns() + 1, to_string(entry, high),
                    to_name(alphabet), values[static_cast<std::size_t>(alphabet)]);
    }
    State& pattern = patterns[k++ / table.columns()];
    pattern.push_back(entry.re == high);
    if (complex) pattern.push_back(entry.im == high);
  }
  return patterns;
}

Matrix to_table(std::span<const State> patterns, Alphabet alphabet) {
  const std::size_t width = parts_per_neuron(alphabet);
  std::vector<Gaussian> entries;
  for (const State& pattern : patterns) {
    for (std::size_t p = 0; p < pattern.size(); p += width) {
      entries.push_back({part_value(alphabet, pattern[p]),
                         width == 2 ? part_value(alphabet, pattern[p + 1]) : 0});
    }
  }
  return {patterns.size(), patterns.empty() ? 0 : patterns[0].size() / width, std::move(entries)};
}

}  // namespace hopcube
