// The bounds one at a time, since in a whole search the margin of one can hide a fault in another.
#include "minima/subproblem.hpp"

#include "minima/exact_fields.hpp"
#include "minima/relaxation.hpp"
#include "support/catch.hpp"
#include "support/networks.hpp"

namespace hopcube::testing {
namespace {

/// The energy of the groups' signs under any weights, with group 0 at +1.
template <class RowOf>
double group_energy(std::size_t groups, std::uint64_t negative, RowOf row_of) {
  double energy = 0;
  for (std::size_t a = 0; a < groups; ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const double weight = row_of(a)[b];
      energy += (negative >> a & 1) == (negative >> b & 1) ? weight : -weight;
    }
  }
  return energy;
}

}  // namespace

TEST_CASE("no state lies above its own bound, rounded or under triangle cuts") {
  bool had_cuts = false;
  for (unsigned seed = 0; seed < seeds(weight_kinds); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const auto weights = static_cast<Weights>(seed % weight_kinds);
    const minima::SpinForm form(random_network(random, 12, Alphabet::real, weights, true), false);
    minima::Subproblem node(form.system);
    minima::Relaxation relaxation;
    relaxation.solve(node, 10);
    // Cuts are kept for a bound that is a little above the relaxation.
    relaxation.try_cuts(node, -0.9 * relaxation.gap(0));
    node.merge(1 + random() % 5, 6 + random() % 5, random() % 2 == 0);
    relaxation.solve(node, 2);
    had_cuts = had_cuts || !node.cuts().empty();

    const std::size_t m = node.groups();
    minima::ExactFields fields(form.system);
    double size = 0;
    for (std::size_t k = 0; k < m * m; ++k) size += std::abs(relaxation.weights()[k / m][k % m]);
    for (std::uint64_t signs = 0; signs >> m == 0; signs += 2) {
      std::vector<std::uint16_t> negative;
      for (std::size_t group = 0; group < m; ++group) {
        if ((signs >> group & 1) != 0) negative.push_back(static_cast<std::uint16_t>(group));
      }
      fields.move_to(node.state(negative));
      const double rounded = group_energy(m, signs, [&](auto a) { return node.weights(a); });
      const double cut = group_energy(m, signs, [&](auto a) { return relaxation.weights()[a]; });
      REQUIRE(rounded <= node.rounded_bound(fields.energy()));
      REQUIRE(cut <= rounded + relaxation.lift() + size * 0x1p-24);
    }
  }
  CHECK(had_cuts);
}

}  // namespace hopcube::testing
