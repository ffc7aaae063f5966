#include "theory/members.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "hopcube/ensemble/draw.hpp"
#include "hopcube/model/refusal.hpp"
#include "hopcube/theory/store.hpp"

#include "theory/masks.hpp"

namespace hopcube::theory {
namespace {

/// Keeps every count of states or cycles within 64 bits.
constexpr std::size_t most_search_bits = 60;
constexpr std::size_t most_member_parts = 40;

[[noreturn]] void refuse_search() {
  throw Refusal("this search has more than 2^{} states; lower -n, --count or --integers",
                most_search_bits);
}

}  // namespace

Subject subject_of(std::vector<State> patterns, Alphabet alphabet, const Resources& resources) {
  return {learn(patterns, {.alphabet = alphabet}, resources), std::move(patterns)};
}

Members::Members(const SearchOptions& options) : options_(options), pattern_(options.ensemble) {
  check_sizes(options.neurons);
  const auto [low, high] = options.neurons;
  if (parts_of(high) > most_member_parts) {
    throw Refusal("a search takes up to {} {} neurons, not {}", most_member_parts / parts_of(1),
                  to_name(options.ensemble.alphabet), high);
  }
  if (!options.exhaustive) count_ = options.count;
  for (std::int64_t neurons = low; options.exhaustive && neurons <= high; ++neurons) {
    add_strata(neurons);
  }
  if (count_ == 0) throw Refusal("--count must be at least 1");
  if (count_ > std::uint64_t{1} << (most_search_bits - parts_of(high))) refuse_search();
}

void Members::add_strata(std::size_t neurons) {
  const auto add = [&](Stratum stratum, std::optional<std::uint64_t> size) {
    if (!size || __builtin_add_overflow(count_, *size, &count_)) refuse_search();
    strata_.push_back(std::move(stratum));
  };
  if (!options_.patterns) {
    const FreeParameters parameters(options_.ensemble, neurons);
    return add({count_, neurons, 0, parameters}, parameters.count());
  }
  for (std::size_t patterns = 1; patterns <= neurons; ++patterns) {
    const std::size_t bits = patterns * parts_of(neurons);
    if (bits > most_search_bits) refuse_search();
    add({count_, neurons, patterns, {}}, std::uint64_t{1} << bits);
  }
}

std::vector<State> Members::drawn_patterns(std::uint64_t index) const {
  constexpr std::uint64_t tries = 4096;
  const std::size_t neurons = draw_size(options_.neurons, options_.seed, index);
  const std::size_t parts = parts_of(neurons);
  const RandomStream stream(options_.seed, index, Purpose::start);
  const std::size_t wanted = 1 + stream.below(neurons, 0);
  // Two states have a real product of zero when they differ in half of their parts.
  const auto half_apart = [&](StateIndex a, StateIndex b) {
    return 2 * static_cast<std::size_t>(std::popcount(a ^ b)) == parts;
  };
  std::vector<StateIndex> kept;
  for (std::uint64_t k = 0; k < tries && kept.size() < wanted; ++k) {
    const StateIndex x = stream.at(2 + k) & all_parts(parts);
    const bool orthogonal = std::ranges::all_of(kept, [&](StateIndex y) {
      return half_apart(x, y) && (parts == neurons || half_apart(turned(x, parts, 1), y));
    });
    if (orthogonal) kept.push_back(x);
  }
  std::vector<State> patterns(kept.size());
  std::ranges::transform(kept, patterns.begin(), [=](StateIndex x) { return to_state(x, parts); });
  return patterns;
}

Subject Members::at(std::uint64_t index, const Resources& resources) const {
  const Alphabet alphabet = options_.ensemble.alphabet;
  if (!options_.exhaustive) {
    if (options_.patterns) return subject_of(drawn_patterns(index), alphabet, resources);
    const std::size_t neurons = draw_size(options_.neurons, options_.seed, index);
    return {Draw(pattern_, neurons, options_.seed, index).network()};
  }
  const Stratum& stratum =
      *std::prev(std::ranges::upper_bound(strata_, index, {}, &Stratum::first));
  index -= stratum.first;
  if (stratum.parameters) return {stratum.parameters->network(stratum.parameters->values(index))};
  std::vector<State> patterns;
  const std::size_t parts = parts_of(stratum.neurons);
  for (std::size_t s = 0; s < stratum.patterns; ++s, index >>= parts) {
    patterns.push_back(to_state(index & all_parts(parts), parts));
  }
  return subject_of(std::move(patterns), alphabet, resources);
}

Subject Members::generic() const {
  Ensemble decimals = options_.ensemble;
  decimals.integers.reset();
  decimals.digits = max_digits;
  decimals.thresholds = false;
  decimals.threshold_bound.reset();
  return {Draw(Pattern(decimals), 4, 0, 0).network()};
}

}  // namespace hopcube::theory
