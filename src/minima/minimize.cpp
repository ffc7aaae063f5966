#include "hopcube/minima/minimize.hpp"

#include "hopcube/model/refusal.hpp"
#include "hopcube/model/structure.hpp"

#include "minima/branch_and_bound.hpp"
#include "minima/stable_search.hpp"

namespace hopcube {
namespace minima {
namespace {

std::vector<Level> best_levels(const SpinForm& form, std::size_t wanted, TreeWalk& walk) {
  LowestLevels whole{{{0, 1}}, false, {Listed{}}};
  for (const Component& component : components_of(form.system)) {
    const LowestLevels part = lowest_levels(component.system, wanted, walk);
    whole = join_levels(whole, component, part, wanted, walk.limits().top);
    walk.check_listed(whole.listing.size());
  }
  std::vector<Level> levels;
  auto listed = whole.listing.begin();
  for (const auto& [energy, count] : whole.counts) {
    Level& level = levels.emplace_back(Level{form.value(energy), count});
    for (; listed != whole.listing.end() && listed->energy == energy; ++listed) {
      level.states.push_back(listed->state.to_state(form.system.size()));
    }
  }
  levels.back().counted = !whole.last_is_open;
  return levels;
}

LocalOptima local_optima(const SpinForm& form, bool maximize, TreeWalk& walk) {
  // sign(0) = +1 makes a tied part high under sign(h), and low under -sign(h).
  const StableQuery query{{.ties = Ties::keep, .anti = true}, true, maximize};
  const StableStates found = stable_states(form.system, query, walk);
  LocalOptima local{found.count, found.untied, found.ties_as_asked};
  for (const Listed& entry : found.listing) {
    local.listed.push_back({form.value(entry.energy), entry.state.to_state(form.system.size()),
                            entry.tied.any(), entry.ties_are(maximize)});
  }
  local.complete = !walk.stopped();
  return local;
}

}  // namespace
}  // namespace minima

std::optional<bool> Optima::corner_positive() const {
  if (maximize) return std::nullopt;
  if (levels.front().value.numerator < 0) return false;
  return proved ? std::optional(true) : std::nullopt;
}

Optima minimize(const Network& network, const MinimizeOptions& options,
                const Resources& resources) {
  if (options.levels == 0 || options.levels > max_levels) {
    throw Refusal("--levels must be from 1 to {}", max_levels);
  }
  minima::TreeWalk walk(options.limits, resources);
  const minima::SpinForm form(network, options.maximize);
  Optima optima{network.alphabet(), network.neurons(), options.maximize};
  optima.reduced_to_hermitian = first_violation(network, Structure::hermitian).has_value();
  optima.levels = minima::best_levels(form, options.levels, walk);
  optima.proved = !walk.stopped();
  if (options.local) optima.local = minima::local_optima(form, options.maximize, walk);
  return optima;
}

}  // namespace hopcube
