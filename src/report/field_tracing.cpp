// Chooses the states of a basin field. All choices are fixed, so the picture is too.
#include <algorithm>
#include <map>
#include <unordered_map>

#include <fmt/core.h>

#include "hopcube/graph/transitions.hpp"
#include "hopcube/io/text.hpp"
#include "hopcube/report/basin_field.hpp"
#include "hopcube/space/cycles.hpp"

namespace hopcube {
namespace {

/// Spaces up to this size are drawn whole.
constexpr std::uint64_t most_states_drawn = 1 << 14;
/// The steps that sampling may take, which come to about 0.1 s.
constexpr std::size_t step_budget = 1 << 20;
/// The paths that are wanted for each basin, on average.
constexpr std::size_t paths_per_basin = 400;

/// Where a state is drawn.
struct Place {
  static constexpr std::size_t nowhere = ~std::size_t{0};
  std::size_t basin = nowhere;
  std::size_t node = 0;
};

class FieldTracer {
 public:
  FieldTracer(const Network& network, const Rule& rule)
      : field_{network.alphabet(), network.parts(), rule.mode == Mode::async} {}

  BasinField& field() { return field_; }
  std::size_t known() const { return places_.size(); }

  /// Starts a basin.
  void add_attractor(std::uint64_t length, std::uint64_t basin,
                     std::span<const StateIndex> states) {
    field_.basins.push_back({length, basin});
    for (std::size_t k = 0; k < states.size(); ++k)
      attach(states[k], {field_.basins.size() - 1, k});
  }

  /// Adds a state that steps to `parent`, and returns its place.
  Place attach(StateIndex state, Place parent) {
    std::vector<FieldNode>& nodes = field_.basins[parent.basin].nodes;
    nodes.push_back({state, parent.node});
    return places_[state] = {parent.basin, nodes.size() - 1};
  }

  bool knows(StateIndex state) const { return places_.contains(state); }

  /// Follows a state to one that is known. Returns whether that added a path to the picture.
  bool follow(StateIndex state, const Stepper& stepper) {
    path_.clear();
    for (; places_.try_emplace(state).second; state = stepper.step(state)) {
      if (known() > step_budget) return false;
      path_.push_back(state);
    }
    Place place = places_[state];
    if (place.basin == Place::nowhere) return false;
    std::ranges::reverse(path_);
    for (const StateIndex before : path_) place = attach(before, place);
    return !path_.empty();
  }

 private:
  BasinField field_;
  std::unordered_map<StateIndex, Place> places_;
  std::vector<StateIndex> path_;
};

/// A permutation of the states that scatters consecutive numbers.
StateIndex scattered(StateIndex number, std::size_t parts) {
  for (int round = 0; round < 3; ++round) {
    number = (number * 0x9e3779b97f4a7c15 + 0x632be59bd9b4e019) & all_parts(parts);
    number ^= number >> (parts + 1) / 2;
  }
  return number;
}

/// States, each with its own place or, before it is drawn, with its parent's.
using Ring = std::map<StateIndex, Place>;

/// The new states that are one update from `inner`. Gives up once there are more than `room`.
Ring ring_around(const Ring& inner, const Network& network, const Transitions& transitions,
                 const FieldTracer& tracer, std::size_t room) {
  const std::size_t width = parts_per_neuron(network.alphabet());
  Ring outer;
  for (const auto& [state, place] : inner) {
    for (std::size_t part = 0; part < network.parts(); part += width) {
      for (StateIndex move = 1; move < 2 * width; ++move) {
        const StateIndex before = state ^ move << part;
        if (!tracer.knows(before) && transitions.from(before).leads_to(state)) {
          outer.try_emplace(before, place);
        }
      }
    }
    if (outer.size() > room) break;
  }
  return outer;
}

std::string which_basins(std::size_t drawn, std::uint64_t all) {
  return drawn == all ? "" : fmt::format(" The largest {} of {} basins.", drawn, with_commas(all));
}

}  // namespace

BasinField trace_basin_field(const Network& network, const Rule& rule, const Census& census) {
  const Cycles cycles(network, rule);
  FieldTracer tracer(network, rule);
  const std::size_t drawn = std::min(census.attractors.size(), most_field_basins);
  for (const Attractor& attractor : std::span(census.attractors).first(drawn)) {
    const bool fits = tracer.known() + attractor.length <= step_budget / 2;
    tracer.add_attractor(attractor.length, attractor.basin,
                         fits ? cycles.states(attractor) : std::vector<StateIndex>());
  }

  const bool whole = census.state_count <= most_states_drawn;
  const std::size_t wanted =
      whole ? census.state_count : paths_per_basin * std::max<std::size_t>(drawn, 6);
  std::size_t paths = 0;
  for (StateIndex k = 0; k < census.state_count && paths < wanted; ++k) {
    if (tracer.known() > step_budget) break;
    if (tracer.follow(whole ? k : scattered(k, network.parts()), cycles.stepper())) ++paths;
  }
  tracer.field().caption =
      (whole ? "Every state is drawn."
             : fmt::format("The paths from a sample of {}.", counted(paths, "state"))) +
      " States flow inwards, and cycles run clockwise." +
      which_basins(drawn, census.attractor_count);
  return std::move(tracer.field());
}

BasinField trace_basin_field(const Network& network, const Rule& rule, const AsyncCensus& census) {
  const Transitions transitions(network, rule);
  FieldTracer tracer(network, rule);
  const std::size_t drawn = std::min(census.attractors.size(), most_field_basins);
  Ring ring;
  std::string caption = which_basins(drawn, census.attractor_count);
  for (std::size_t k = 0; k < drawn; ++k) {
    const AsyncAttractor& attractor = census.attractors[k];
    std::span<const StateIndex> states = census.states_of(attractor);
    const bool listed =
        states.size() == attractor.size && ring.size() + states.size() <= step_budget / 16;
    if (!listed) states = {};
    tracer.add_attractor(attractor.size, attractor.weak_basin, states);
    for (std::size_t node = 0; node < states.size(); ++node) ring[states[node]] = {k, node};
  }
  const auto bare = [](const FieldBasin& basin) { return basin.nodes.empty(); };
  if (std::ranges::any_of(tracer.field().basins, bare))
    caption += " Very large attractors are drawn bare.";

  // Only whole rings, so that the caption can say what is there.
  std::string reach = ring.empty() ? "" : "All states that reach these attractors";
  for (std::size_t depth = 0, room = most_states_drawn; !ring.empty(); ++depth) {
    ring = ring_around(ring, network, transitions, tracer, room);
    if (ring.size() > room) {
      reach =
          depth == 0 ? "" : "States within " + counted(depth, "update") + " of these attractors";
      break;
    }
    room -= ring.size();
    for (auto& [state, place] : ring) place = tracer.attach(state, place);
  }
  tracer.field().caption =
      (reach.empty() ? "The attractors alone." : reach + ", each on a shortest path to one.") +
      caption;
  return std::move(tracer.field());
}

}  // namespace hopcube
