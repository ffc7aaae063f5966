// Greedy shrinking. Every change that is taken lowers the number of neurons or patterns, or some
// magnitude while raising none, and changes are tried in a fixed order.
#include "theory/shrink.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "hopcube/runtime/parallel.hpp"

#include "theory/members.hpp"

namespace hopcube::theory {
namespace {

/// The real and imaginary parts of the numerators: of the weights, row by row, then of T.
struct Components {
  std::size_t neurons = 0;
  std::vector<Integer> values{};

  /// Leaves out the neuron `dropped`, if there is such a one.
  static Components of(const Network& network, std::size_t dropped) {
    Components kept;
    const auto add = [&](const Gaussian& z) {
      kept.values.insert(kept.values.end(), {z.re, z.im});
    };
    for (std::size_t i = 0; i < network.neurons(); ++i) {
      for (std::size_t j = 0; j < network.neurons(); ++j) {
        if (i != dropped && j != dropped) add(network.weight(i, j));
      }
    }
    for (std::size_t i = 0; i < network.neurons(); ++i) {
      if (i != dropped) add(network.threshold(i));
    }
    kept.neurons = network.neurons() - (dropped < network.neurons() ? 1 : 0);
    return kept;
  }
};

class Shrinker {
 public:
  Shrinker(Subject subject, const Pattern& family, const std::function<bool(const Subject&)>& fails,
           const Resources& resources)
      : best_(std::move(subject)),
        family_(family),
        fails_(fails),
        resources_(resources),
        progress_(resources, "shrinking", budget) {}

  Subject run() && {
    if (best_.patterns.empty()) {
      // A polar family's constraints are not on the parts, which therefore stay.
      while (spent_ < budget && (drop_neuron() || (!family_.polar() && (round() || lower())))) {
      }
    } else {
      while (drop_pattern() || drop_pattern_neuron()) {
      }
    }
    return std::move(best_);
  }

 private:
  static constexpr std::uint64_t budget = std::uint64_t{1} << 32;
  /// What one try costs at the least, in states.
  static constexpr std::uint64_t overhead = 1 << 16;

  bool accept(Subject candidate) {
    if (spent_ >= budget) return false;
    const std::uint64_t cost = overhead + (std::uint64_t{1} << candidate.network.parts());
    spent_ += cost;
    progress_.advance(cost);
    if (!fails_(candidate)) return false;
    best_ = std::move(candidate);
    return true;
  }

  Source source_of(std::size_t k, std::size_t n) const {
    return family_.source(k / 2 / n, k / 2 % n, k % 2);
  }

  /// Copies each free parameter to the places that depend on it, and tries the result if every
  /// parameter is in its range.
  bool accept(Components candidate) {
    auto& [n, values] = candidate;
    for (std::size_t k = 0; k < 2 * n * n && !family_.polar(); ++k) {
      const auto [row, column, component, sign, range] = source_of(k, n);
      const Integer& parameter = values[2 * (row * n + column) + component];
      if (sign != 0 && (parameter < range.low || parameter > range.high)) return false;
      values[k] = parameter * sign;
    }
    const auto matrix = [&](std::size_t first, std::size_t rows, std::size_t columns) {
      std::vector<Gaussian> entries;
      for (std::size_t k = first; k < first + rows * columns; ++k) {
        entries.push_back({candidate.values[2 * k], candidate.values[2 * k + 1]});
      }
      return Matrix(rows, columns, std::move(entries));
    };
    return accept(Subject{Network(matrix(0, n, n), matrix(n * n, n, 1), best_.network.alphabet())});
  }

  Components components() const { return Components::of(best_.network, best_.network.neurons()); }

  bool drop_neuron() {
    for (std::size_t neuron = best_.network.neurons();
         best_.network.neurons() > 1 && neuron-- > 0;) {
      if (accept(Components::of(best_.network, neuron))) return true;
    }
    return false;
  }

  /// Rounds everything to a coarser scale.
  bool round() {
    const Components fine = components();
    Integer largest = 0;
    for (const Integer& value : fine.values) largest = std::max(largest, abs(value));
    for (Integer top = 1; top < largest; top += top / 2 + 1) {
      Components coarse = fine;
      for (Integer& value : coarse.values) {
        value = (2 * value * top + value.sign() * largest) / (2 * largest);
      }
      if (accept(std::move(coarse))) return true;
    }
    return false;
  }

  /// Moves each free parameter and each part of T towards zero, once.
  bool lower() {
    const std::size_t n = best_.network.neurons();
    bool lowered = false;
    for (std::size_t k = 0; k < 2 * n * (n + 1); ++k) {
      if (k < 2 * n * n) {
        const Source source = source_of(k, n);
        if (2 * (source.row * n + source.column) + source.component != k) continue;
      }
      const Components before = components();
      const Integer& value = before.values[k];
      for (Integer step = value; !step.is_zero(); step /= 2) {
        Components after = before;
        after.values[k] -= step;
        if (!accept(std::move(after))) continue;
        lowered = true;
        break;
      }
    }
    return lowered;
  }

  bool accept(std::vector<State> patterns) {
    return accept(subject_of(std::move(patterns), best_.network.alphabet(), resources_));
  }

  bool drop_pattern() {
    for (auto s = std::ssize(best_.patterns); best_.patterns.size() > 1 && s-- > 0;) {
      std::vector<State> fewer = best_.patterns;
      fewer.erase(fewer.begin() + s);
      if (accept(std::move(fewer))) return true;
    }
    return false;
  }

  bool drop_pattern_neuron() {
    const auto width = static_cast<std::ptrdiff_t>(parts_per_neuron(best_.network.alphabet()));
    for (auto end = std::ssize(best_.patterns[0]); best_.network.neurons() > 1 && end > 0;
         end -= width) {
      std::vector<State> shorter = best_.patterns;
      for (State& x : shorter) x.erase(x.begin() + end - width, x.begin() + end);
      if (accept(std::move(shorter))) return true;
    }
    return false;
  }

  Subject best_;
  const Pattern& family_;
  const std::function<bool(const Subject&)>& fails_;
  const Resources& resources_;
  Progress progress_;
  std::uint64_t spent_ = 0;
};

}  // namespace

RankedFailure rank(const Network& network, std::uint64_t index) {
  Integer largest = 0;
  Integer sum = 0;
  for (const Integer& value : Components::of(network, network.neurons()).values) {
    const Integer magnitude = abs(value);
    largest = std::max(largest, magnitude);
    sum += magnitude;
  }
  const Integer most = std::numeric_limits<std::uint64_t>::max();
  return {network.neurons(), static_cast<std::uint64_t>(std::min(largest, most)),
          static_cast<std::uint64_t>(std::min(sum, most)), index};
}

Subject shrink(Subject subject, const Pattern& family,
               const std::function<bool(const Subject&)>& fails, const Resources& resources) {
  return Shrinker(std::move(subject), family, fails, resources).run();
}

}  // namespace hopcube::theory
