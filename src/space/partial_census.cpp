// The census engine. It never stores a successor or a label for each state. Instead:
//
//   1. every state is stepped once, which gives its *image*;
//   2. equal images are merged, by `InDegrees` where a byte a state fits, or within a serial sweep;
//   3. `Basins` follows each image to its attractor, mostly by one step and one look-up in a cache.
//
// All that is kept is sums, so pieces can be covered in any order, anywhere, and added.
#include "hopcube/space/partial_census.hpp"

#include <algorithm>
#include <optional>

#include "hopcube/model/refusal.hpp"
#include "hopcube/runtime/parallel.hpp"

#include "space/census_builder.hpp"
#include "space/image_bitmap.hpp"
#include "space/in_degrees.hpp"

namespace hopcube {

using namespace space;

struct PartialCensus::Engine {
  Engine(const Network& network, const Rule& rule, const Resources& allowed,
         const CensusOptions& given)
      : map(network, rule, Symmetry::of(network, rule)),
        options(given),
        plan(map, options, allowed),
        basins(map, plan),
        bitmap(plan.image_bitmap ? map.size() : 0),
        pending(plan.resources.threads) {}

  /// Calls `body(item, worker, images)` for the items from `first` up to `last`, and sends the
  /// images that it appends to their basins.
  template <class Body>
  void for_each(std::string_view phase, std::uint64_t first, std::uint64_t last, Body body) {
    // Neighbouring states have neighbouring images, so long tasks are kinder to the cache.
    const std::uint64_t task_size =
        std::clamp<std::uint64_t>((last - first) / (16 * pending.size()), 1, 1024);
    const auto settle = [&](std::size_t worker, std::size_t at_least) {
      Images& images = pending[worker].images;
      if (images.size() < at_least) return;
      basins.add(worker, images);
      images.resize(0);
    };
    parallel_for(resources, phase, (last - first + task_size - 1) / task_size,
                 [&](std::uint64_t task, std::size_t worker) {
                   const std::uint64_t begin = first + task * task_size;
                   for (auto item = begin; item < std::min(last, begin + task_size); ++item) {
                     body(item, worker, pending[worker].images);
                     settle(worker, 1024);
                   }
                 });
    for (std::size_t worker = 0; worker < pending.size(); ++worker) settle(worker, 1);
  }

  void follow_directly(std::uint64_t first, std::uint64_t last) {
    std::vector<ChunkStepper> steppers(pending.size(), ChunkStepper(map));
    for_each("following states", first, last, [&](auto chunk, auto worker, Images& images) {
      const std::size_t before = images.size();
      steppers[worker].add_images(chunk, images);
      bitmap.mark(std::span(images.states).subspan(before));
    });
  }

  void count_then_follow(std::uint64_t first, std::uint64_t last) {
    InDegrees degrees(map, pending.size(), *plan.window_bits);
    for (StateIndex window = 0; window < map.size(); window += degrees.window_size()) {
      degrees.open_window(window);
      for_each("counting predecessors", first, last, [&](auto chunk, auto worker, Images& images) {
        degrees.count(worker, chunk, images);
      });
      for_each("counting predecessors", 0, pending.size(),
               [&](auto sender, auto, Images& images) { degrees.flush(sender, images); });
      for_each("following images", 0, degrees.window_size() / InDegrees::drain_size,
               [&](auto stretch, auto worker, Images& images) {
                 const StateIndex start = window + stretch * InDegrees::drain_size;
                 bitmap.mark_words(start, degrees.drain(worker, start, images));
               });
    }
  }

  struct alignas(64) Pending {
    Images images;
  };

  OrbitMap map;
  CensusOptions options;
  Plan plan;
  Basins basins;
  ImageBitmap bitmap;
  /// Those of the plan, as the current run reports.
  Resources resources;
  /// By worker.
  std::vector<Pending> pending;
};

PartialCensus::PartialCensus(const Network& network, const Rule& rule, const Resources& resources,
                             const CensusOptions& options) {
  require_one_successor(rule);
  require_indexable(network);
  engine_ = std::make_unique<Engine>(network, rule, resources, options);
}

PartialCensus::~PartialCensus() = default;

std::uint64_t PartialCensus::pieces() const {
  return engine_->map.size() >> ChunkStepper::chunk_bits(engine_->map);
}

void PartialCensus::run(std::uint64_t first, std::uint64_t last, const OnProgress& on_progress) {
  const Resources& planned = engine_->plan.resources;
  engine_->resources = on_progress ? planned.reporting_to(on_progress) : planned;
  // Counting ends with a pass over all the counters, which a small share of the states cannot
  // repay.
  if (engine_->plan.window_bits && 4 * (last - first) >= pieces()) {
    engine_->count_then_follow(first, last);
  } else {
    engine_->follow_directly(first, last);
  }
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
  engine_->bitmap.save(out);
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
  engine_->bitmap.absorb(in);
}

Census PartialCensus::finish() {
  Engine& engine = *engine_;
  engine.basins.gather();
  const std::optional<std::uint64_t> images = engine.bitmap.count();
  return finish_census(engine.map, engine.basins, engine.plan, engine.options.top, images);
}

}  // namespace hopcube
