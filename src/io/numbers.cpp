#include "hopcube/io/numbers.hpp"

#include <map>

#include "hopcube/io/limits.hpp"
#include "hopcube/model/refusal.hpp"

namespace hopcube {

Matrix to_matrix(std::size_t rows, std::size_t columns, std::vector<Number> cells) {
  std::map<Integer, Integer> factors;
  for (const Number& cell : cells) factors.try_emplace(cell.denominator);
  Integer common = 1;
  for (const auto& [denominator, factor] : factors) common = lcm(common, denominator);
  for (auto& [denominator, factor] : factors) factor = common / denominator;
  std::vector<Gaussian> numerators;
  for (const Number& cell : cells) {
    const Integer& factor = factors[cell.denominator];
    numerators.push_back({cell.numerator.re * factor, cell.numerator.im * factor});
  }
  return {rows, columns, std::move(numerators), common};
}

}  // namespace hopcube
