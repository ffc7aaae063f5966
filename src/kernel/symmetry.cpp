#include "hopcube/kernel/symmetry.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "hopcube/kernel/gates.hpp"

namespace hopcube {
namespace {

/// Sums are compared modulo this prime: sums that differ there differ, and a chance match costs
/// only the speed that the symmetry would have given.
constexpr std::uint64_t modulus = (std::uint64_t{1} << 61) - 1;

std::uint64_t residue(const Integer& value) {
  const auto size = static_cast<std::uint64_t>(abs(value) % modulus);
  return value.sign() < 0 ? (modulus - size) % modulus : size;
}

/// Visits `start` plus each subset sum, in Gray-code order, until `found` returns true.
template <class Found>
bool any_subset_sum(std::uint64_t start, std::vector<std::uint64_t> terms, Found found) {
  std::uint64_t sum = start;
  for (std::uint64_t k = 1; !found(sum); ++k) {
    if (k >> terms.size() != 0) return false;
    std::uint64_t& term = terms[std::countr_zero(k)];
    sum += term;
    if (sum >= modulus) sum -= modulus;
    term = modulus - term;
  }
  return true;
}

/// False only if the form is zero at no state. Meets in the middle, in at most 16 MiB.
bool may_vanish(const AffineForm& form) {
  const std::size_t stored = std::min<std::size_t>(form.weights.size() / 2, 20);
  std::vector<std::uint64_t> near;
  std::vector<std::uint64_t> far;
  for (const Integer& weight : form.weights) {
    if (near.size() < stored) {
      near.push_back(residue(-weight));
    } else {
      far.push_back(residue(weight));
    }
  }
  const std::size_t slot_bits = std::min<std::size_t>(stored + 2, 21);
  std::vector<std::uint64_t> set(std::size_t{1} << slot_bits, modulus);
  const auto slot_of = [&](std::uint64_t sum) -> std::uint64_t& {
    std::size_t at = scramble(sum, slot_bits);
    while (set[at] != modulus && set[at] != sum) at = (at + 1) & (set.size() - 1);
    return set[at];
  };
  any_subset_sum(0, near, [&](std::uint64_t sum) { return slot_of(sum) = sum, false; });
  return any_subset_sum(residue(form.bias), far,
                        [&](std::uint64_t sum) { return slot_of(sum) == sum; });
}

}  // namespace

Symmetry Symmetry::of(const Network& network, const Rule& rule) {
  const Symmetry none(network.parts(), 1);
  if (network.alphabet() == Alphabet::binary || network.has_threshold()) return none;
  const std::size_t width = parts_per_neuron(network.alphabet());
  if (rule.ties != Ties::keep) {
    // Im h(s) = Re h(-is), so real parts alone settle it.
    for (std::size_t part = 0; part < network.parts(); part += width) {
      if (may_vanish(field_form(network, part))) return none;
    }
  }
  return {network.parts(), 2 * width};
}

StateIndex Symmetry::rotate(StateIndex state) const {
  return order_ == 1 ? state : turned(state, parts_, order_ == 4 ? 1 : 2);
}

}  // namespace hopcube
