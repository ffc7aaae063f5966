#include "hopcube/theory/store.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "hopcube/io/limits.hpp"
#include "hopcube/io/text.hpp"
#include "hopcube/model/refusal.hpp"
#include "hopcube/runtime/parallel.hpp"

namespace hopcube {
namespace {

/// One neuron's value, with binary parts read as ±1.
struct Spin {
  int re;
  int im;
};

Spin spin_of(const State& pattern, std::size_t neuron, Alphabet alphabet) {
  const auto value = [&](std::size_t part) { return pattern[part] ? 1 : -1; };
  if (alphabet != Alphabet::complex) return {value(neuron), 0};
  return {value(2 * neuron), value(2 * neuron + 1)};
}

/// Adds w x to `sum`, by additions alone.
void add_product(Gaussian& sum, const Gaussian& w, Spin x) {
  const auto add = [](Integer& total, const Integer& term, int sign) {
    if (sign > 0) total += term;
    if (sign < 0) total -= term;
  };
  add(sum.re, w.re, x.re);
  add(sum.re, w.im, -x.im);
  add(sum.im, w.re, x.im);
  add(sum.im, w.im, x.re);
}

/// A square matrix in the making.
struct Weights {
  std::size_t n;
  std::vector<Gaussian> entries = std::vector<Gaussian>(n * n);
  Integer denominator = 1;

  Gaussian& at(std::size_t i, std::size_t j) { return entries[i * n + j]; }
};

/// The sum of X X*, from each part's values across the patterns, 64 to a word.
Weights outer_products(std::span<const State> patterns, Alphabet alphabet,
                       const Resources& resources) {
  const std::size_t parts = patterns[0].size();
  const std::size_t words = (patterns.size() + 63) / 64;
  std::vector<std::uint64_t> bits(parts * words);
  for (std::size_t s = 0; s < patterns.size(); ++s) {
    for (std::size_t p = 0; p < parts; ++p) {
      bits[p * words + s / 64] |= std::uint64_t{patterns[s][p]} << s % 64;
    }
  }
  const auto overlap = [&](std::size_t p, std::size_t q) {
    auto sum = static_cast<std::int64_t>(patterns.size());
    for (std::size_t w = 0; w < words; ++w) {
      sum -= 2 * std::popcount(bits[p * words + w] ^ bits[q * words + w]);
    }
    return sum;
  };
  Weights sum{parts / parts_per_neuron(alphabet)};
  parallel_for(resources, "storing patterns", sum.n, [&](std::uint64_t i, std::size_t) {
    for (std::size_t j = 0; j < sum.n; ++j) {
      sum.at(i, j) = alphabet != Alphabet::complex
                         ? Gaussian{overlap(i, j), 0}
                         : Gaussian{overlap(2 * i, 2 * j) + overlap(2 * i + 1, 2 * j + 1),
                                    overlap(2 * i + 1, 2 * j) - overlap(2 * i, 2 * j + 1)};
    }
  });
  return sum;
}

/// Widens the projector P = A / d to cover x, by Gram-Schmidt without fractions. With u = d (x -
/// Px), the new denominator x* u is a Gram determinant, and the division by the old one is exact.
void cover(Weights& projector, const State& x, Alphabet alphabet, const Resources& resources) {
  const std::size_t n = projector.n;
  const Integer& d = projector.denominator;
  std::vector<Gaussian> u(n);
  Gaussian next;
  for (std::size_t i = 0; i < n; ++i) {
    const Spin own = spin_of(x, i, alphabet);
    for (std::size_t j = 0; j < n; ++j)
      add_product(u[i], projector.at(i, j), spin_of(x, j, alphabet));
    u[i] = Gaussian{d * own.re, d * own.im} - u[i];
    add_product(next, u[i], {own.re, -own.im});
  }
  if (next.is_zero()) return;  // x is in the span already
  parallel_for(resources, "storing patterns", n, [&](std::uint64_t i, std::size_t) {
    for (std::size_t j = i; j < n; ++j) {
      const Gaussian sum = next * projector.at(i, j) + u[i] * conj(u[j]);
      projector.at(i, j) = {sum.re / d, sum.im / d};
      projector.at(j, i) = conj(projector.at(i, j));
    }
  });
  projector.denominator = next.re;
}

Weights projector_of(std::span<const State> patterns, Alphabet alphabet,
                     const Resources& resources) {
  const std::size_t parts = patterns[0].size();
  const std::size_t neurons = parts / parts_per_neuron(alphabet);
  const auto n = static_cast<double>(neurons);
  // Hadamard's bound on the Gram determinant.
  const double bits = std::min(n, static_cast<double>(patterns.size())) * std::log2(parts);
  resources.require_memory(2 * n * n * bits / 4, "the exact projector");
  Weights projector{neurons};
  for (const State& pattern : patterns) cover(projector, pattern, alphabet, resources);
  return projector;
}

/// T = W 1 / 2, with which W s - T at a binary state s is half of W (2s - 1).
Matrix centring_threshold(Weights& weights) {
  std::vector<Gaussian> sums(weights.n);
  for (std::size_t k = 0; k < weights.entries.size(); ++k) {
    sums[k / weights.n].re += weights.entries[k].re;
  }
  return {weights.n, 1, std::move(sums), 2 * weights.denominator};
}

/// The least of sign(h) times the wanted sign, over the parts of the pattern.
int weakest_hold(const Network& network, const State& pattern, bool anti) {
  const Alphabet alphabet = network.alphabet();
  std::vector<Spin> x;
  for (std::size_t j = 0; j < network.neurons(); ++j) {
    x.push_back(alphabet == Alphabet::binary ? Spin{part_value(alphabet, pattern[j]), 0}
                                             : spin_of(pattern, j, alphabet));
  }
  int weakest = 1;
  for (std::size_t i = 0; i < x.size() && weakest >= 0; ++i) {
    Gaussian h = -network.threshold(i);
    for (std::size_t j = 0; j < x.size(); ++j) add_product(h, network.weight(i, j), x[j]);
    const Spin wanted = spin_of(pattern, i, alphabet);
    const int sign = anti ? -1 : 1;
    weakest = std::min(weakest, sign * wanted.re * h.re.sign());
    if (wanted.im != 0) weakest = std::min(weakest, sign * wanted.im * h.im.sign());
  }
  return weakest;
}

void note_patterns(Memory& memory, const std::vector<int>& holds, int hold, std::string_view what) {
  const auto count = static_cast<std::uint64_t>(std::ranges::count(holds, hold));
  if (count == 0) return;
  memory.notes.push_back(fmt::format("{} of {}, first pattern {}: {}", count,
                                     counted(holds.size(), "pattern"),
                                     std::ranges::find(holds, hold) - holds.begin() + 1, what));
}

}  // namespace

Network learn(std::span<const State> patterns, const StoreOptions& options,
              const Resources& resources) {
  if (patterns.empty()) throw Refusal("there are no patterns to store");
  const std::size_t n = patterns[0].size() / parts_per_neuron(options.alphabet);
  if (n * n > limits::entries) {
    throw Refusal("{} neurons are too many: a matrix may have {} entries", with_commas(n),
                  with_commas(limits::entries));
  }
  resources.require_memory(static_cast<double>(2 * n * n * sizeof(Gaussian)), "the weights");
  const bool hebbian = options.learning == Learning::hebbian;
  Weights weights = hebbian ? outer_products(patterns, options.alphabet, resources)
                            : projector_of(patterns, options.alphabet, resources);
  for (std::size_t i = 0; i < n && (hebbian || options.zero_diagonal); ++i) weights.at(i, i) = {};
  if (options.anti) {
    for (Gaussian& entry : weights.entries) entry = -entry;
  }
  const Matrix threshold =
      options.alphabet == Alphabet::binary ? centring_threshold(weights) : Matrix();
  return Network({n, n, std::move(weights.entries), weights.denominator}, threshold,
                 options.alphabet);
}

Memory store(const Matrix& patterns, const StoreOptions& options, const Resources& resources) {
  const std::vector<State> states = to_patterns(patterns, options.alphabet);
  Memory memory{learn(states, options, resources), {}};
  std::vector<int> holds(states.size());
  parallel_for(resources, "trying patterns", states.size(), [&](std::uint64_t s, std::size_t) {
    holds[s] = weakest_hold(memory.network, states[s], options.anti);
  });
  note_patterns(memory, holds, -1, "not held; --rule projection holds any set");
  note_patterns(memory, holds, 0, "a tie in the field, so held or not as --ties decides");
  return memory;
}

}  // namespace hopcube
