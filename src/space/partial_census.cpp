// The census engine. It never stores a successor or a label for each state. Instead:
//
//   1. a `Cover` steps every state once, which gives its *image*, and merges equal images;
//   2. `Basins` follows each image to its attractor, mostly by a few steps and one look-up.
//
// All that is kept is sums, so pieces can be covered in any order, anywhere, and added.
#include "hopcube/space/partial_census.hpp"

#include "space/census_builder.hpp"
#include "space/cover.hpp"

namespace hopcube {

using namespace space;

struct PartialCensus::Engine {
  Engine(const Network& network, const Rule& rule, const Resources& allowed,
         const CensusOptions& given)
      : map(network, rule, Symmetry::of(network, rule)),
        options(given),
        plan(map, options, allowed),
        basins(map, plan),
        cover(plan.window_bits != 0 ? cover_by_image(network, rule, map, plan, basins)
                                    : cover_by_source(map, plan, basins)) {}

  OrbitMap map;
  CensusOptions options;
  Plan plan;
  Basins basins;
  std::unique_ptr<Cover> cover;
};

PartialCensus::PartialCensus(const Network& network, const Rule& rule, const Resources& resources,
                             const CensusOptions& options) {
  require_one_successor(rule);
  require_indexable(network);
  engine_ = std::make_unique<Engine>(network, rule, resources, options);
}

PartialCensus::~PartialCensus() = default;

std::uint64_t PartialCensus::pieces() const { return engine_->cover->pieces(); }

void PartialCensus::run(std::uint64_t first, std::uint64_t last, const OnProgress& on_progress) {
  const Resources& planned = engine_->plan.resources;
  engine_->cover->run(first, last, on_progress ? planned.reporting_to(on_progress) : planned);
}

void PartialCensus::save(ByteWriter& out) {
  Basins& basins = engine_->basins;
  basins.gather();
  out.number(basins.steps().size());
  for (const std::uint64_t states : basins.steps()) out.number(states);

  const Registry& registry = basins.registry();
  out.number(registry.size());
  for (AttractorId id = 0; id < registry.size(); ++id) {
    const Tally tally = registry.tally(id);
    out.number(registry.cycle(id).front());
    out.number(tally.states);
    out.number(tally.total_steps);
    out.number(tally.most_steps);
  }
  engine_->cover->save(out);
}

void PartialCensus::absorb(ByteReader& in) {
  const std::uint64_t states = engine_->map.size();
  std::vector<std::uint64_t> steps;
  for (std::uint64_t left = in.number(); left > 0; --left) steps.push_back(in.number(states));
  engine_->basins.add_steps(steps);

  for (std::uint64_t left = in.number(); left > 0; --left) {
    const StateIndex cycle_state = in.number(states - 1);
    const Tally tally{in.number(states), in.number(),
                      static_cast<std::uint32_t>(in.number(steps.size()))};
    engine_->basins.add(cycle_state, tally);
  }
  engine_->cover->absorb(in);
}

Census PartialCensus::finish() {
  Engine& engine = *engine_;
  engine.basins.gather();
  return finish_census(engine.map, engine.basins, engine.plan, engine.options.top,
                       engine.cover->images());
}

}  // namespace hopcube
