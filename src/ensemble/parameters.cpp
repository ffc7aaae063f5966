#include "hopcube/ensemble/parameters.hpp"

#include <array>

#include "hopcube/model/refusal.hpp"

#include "ensemble/assemble.hpp"

namespace hopcube {

FreeParameters::FreeParameters(const Ensemble& ensemble, std::size_t neurons)
    : pattern_(ensemble), neurons_(neurons), weights_(2 * neurons * neurons) {
  if (pattern_.polar()) throw Refusal("the polar family cannot be enumerated");
  if (!ensemble.integers) throw Refusal("only integer weights can be enumerated; give --integers");
  const auto add = [&](const Interval& range) {
    if (range == Interval{0, 0}) return Term{};
    ranges_.push_back(range);
    return Term{ranges_.size() - 1, 1};
  };
  for (std::size_t k = 0; k < weights_.size(); ++k) {
    const Source source = pattern_.source(k / 2 / neurons, k / 2 % neurons, k % 2);
    // A source never comes after the places that copy it.
    const std::size_t origin = 2 * (source.row * neurons + source.column) + source.component;
    weights_[k] = origin == k ? add(source.range) : weights_[origin];
    weights_[k].sign *= source.sign;
  }
  const std::int64_t bound = pattern_.threshold_bound(neurons);
  thresholds_.resize(neurons * parts_per_neuron(ensemble.alphabet));
  for (Term& term : thresholds_) term = add({-bound, bound});
}

std::optional<std::uint64_t> FreeParameters::count() const {
  std::uint64_t count = 1;
  for (const Interval& range : ranges_) {
    if (__builtin_mul_overflow(count, range.size(), &count)) return std::nullopt;
  }
  return count;
}

std::vector<std::int64_t> FreeParameters::values(std::uint64_t index) const {
  std::vector<std::int64_t> values;
  values.reserve(ranges_.size());
  for (const Interval& range : ranges_) {
    values.push_back(range.low + static_cast<std::int64_t>(index % range.size()));
    index /= range.size();
  }
  return values;
}

bool FreeParameters::advance(std::span<std::int64_t> values) const {
  for (std::size_t k = 0; k < ranges_.size(); ++k) {
    if (++values[k] <= ranges_[k].high) return true;
    values[k] = ranges_[k].low;
  }
  return false;
}

Network FreeParameters::network(std::span<const std::int64_t> values) const {
  return assemble_network(
      pattern_, neurons_,
      [&](std::size_t i, std::size_t j) {
        return std::array{weight(i, j, 0).value(values), weight(i, j, 1).value(values)};
      },
      [&](std::size_t part) { return threshold(part).value(values); });
}

}  // namespace hopcube
