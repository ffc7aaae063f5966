#include "kernel/gate_ranks.hpp"

#include <algorithm>
#include <span>

#include "hopcube/kernel/fields.hpp"

namespace hopcube {
namespace {

/// Every sum of `start` and some of the terms, in rising order. Each is shifted up by `tag_bits`,
/// and says in those bits which terms it has.
template <class Number>
std::vector<Number> sorted_subset_sums(const Integer& start, std::span<const Integer> terms,
                                       std::size_t tag_bits) {
  const Integer tag_scale = Integer(1) << tag_bits;
  std::vector<Number> sums(std::size_t{1} << terms.size());
  sums[0] = static_cast<Number>(start * tag_scale);
  for (std::size_t k = 0; k < terms.size(); ++k) {
    const auto term = static_cast<Number>(terms[k] * tag_scale + (1 << k));
    // Merges the sums without the term and those with it, from the back, which needs no copy.
    std::size_t without = std::size_t{1} << k;
    std::size_t with = without;
    while (with != 0 && without != 0) {
      const std::array<Number, 2> last{sums[without - 1], sums[with - 1] + term};
      const std::size_t taken = last[1] > last[0] ? 1 : 0;
      sums[with + without - 1] = last[taken];
      with -= taken;
      without -= 1 - taken;
    }
    for (; with != 0; --with) sums[with - 1] += term;
  }
  return sums;
}

template <class Number>
void fill_ranks(const AffineForm& gate, std::size_t low_bits, GateRanks& ranks) {
  const std::span<const Integer> weights = gate.weights;
  const std::size_t tag_bits = std::max(low_bits, weights.size() - low_bits);
  std::vector<Integer> negated(weights.begin() + static_cast<std::ptrdiff_t>(low_bits),
                               weights.end());
  for (Integer& weight : negated) weight.backend().negate();
  // This keeps both sides positive, so that their tags can be masked out.
  const Integer lift = 2 * gate.range();
  const auto sums = sorted_subset_sums<Number>(lift, weights.first(low_bits), tag_bits);
  const auto needs = sorted_subset_sums<Number>(lift - gate.bias, negated, tag_bits);

  const Number tag_mask = (std::int64_t{1} << tag_bits) - 1;
  const std::size_t dropped = low_bits - std::min(low_bits, GateRanks::most_bits);
  ranks.low.resize(sums.size());
  ranks.high.resize(needs.size());
  for (std::size_t rank = 0; rank < sums.size(); ++rank) {
    ranks.low[static_cast<std::size_t>(sums[rank] & tag_mask)] =
        static_cast<std::uint16_t>(rank >> dropped);
  }
  std::size_t too_small = 0;
  for (const Number& need : needs) {
    const Number tag = need & tag_mask;
    const Number least = need - tag;
    while (too_small < sums.size() && sums[too_small] < least) ++too_small;
    ranks.high[static_cast<std::size_t>(tag)] = static_cast<std::uint16_t>(too_small >> dropped);
  }
}

}  // namespace

GateRanks::GateRanks(const AffineForm& gate, std::size_t low_bits) {
  // A sum is at most four times the range, and then comes its tag.
  const std::size_t bits =
      msb(gate.range() + 1) + 4 + std::max(low_bits, gate.weights.size() - low_bits);
  if (bits < 64) {
    fill_ranks<std::int64_t>(gate, low_bits, *this);
  } else if (bits < 128) {
    fill_ranks<Int128>(gate, low_bits, *this);
  } else {
    fill_ranks<Integer>(gate, low_bits, *this);
  }
}

}  // namespace hopcube
