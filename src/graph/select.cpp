// The two kinds of view of single states: labels for the whole space with a filter, or a list.
#include <algorithm>
#include <unordered_map>

#include "hopcube/async/attractors.hpp"
#include "hopcube/async/labels.hpp"
#include "hopcube/graph/view.hpp"
#include "hopcube/io/text.hpp"
#include "hopcube/model/refusal.hpp"
#include "hopcube/runtime/parallel.hpp"
#include "hopcube/space/cycles.hpp"
#include "hopcube/space/labels.hpp"

namespace hopcube {
namespace {

void check_basin(const Selection& selection, std::uint64_t attractors) {
  if (selection.basin && (*selection.basin == 0 || *selection.basin > attractors)) {
    throw Refusal("there is no basin {}: the network has {}, counted from 1", *selection.basin,
                  counted(attractors, "attractor"));
  }
}

/// A slot for each state.
class LabelledView : public GraphView {
 public:
  /// Drops the states for which `keep` is false.
  template <class Labels, class Keep>
  LabelledView(Transitions transitions, Labels labels, const Selection& selection, Keep keep)
      : transitions_(std::move(transitions)),
        attractor_(std::move(labels.attractor)),
        depth_(std::move(labels.depth)),
        count_(depth_.size()) {
    if (selection.keeps_all()) return;
    dropped_.resize(count_);
    for (StateIndex state = 0; state < depth_.size(); ++state) {
      if (depth_[state] <= selection.depth.value_or(depth_[state]) && keep(state)) continue;
      dropped_[state] = true;
      --count_;
    }
  }

  bool is_async() const override { return transitions_.is_async(); }
  std::uint64_t node_count() const override { return count_; }
  std::uint64_t slot_count() const override { return depth_.size(); }
  std::uint64_t slot_of(StateIndex id) const override { return id; }

  std::optional<GraphNode> node(std::uint64_t slot) const override {
    if (!kept(slot)) return std::nullopt;
    const bool shared = is_async() && attractor_[slot] == several_attractors;
    return GraphNode{slot, shared ? 0 : std::uint64_t{attractor_[slot]} + 1, depth_[slot]};
  }

  void edges(std::uint64_t slot, std::vector<GraphEdge>& edges) const override {
    edges.clear();
    for (Outgoing rest = transitions_.from(slot); !rest.empty(); rest.pop_front()) {
      const Transition next = rest.front();
      if (kept(next.target)) edges.push_back({next.target, next.neuron});
    }
  }

 private:
  bool kept(StateIndex state) const { return dropped_.empty() || !dropped_[state]; }

  Transitions transitions_;
  ZeroedArray<std::uint32_t> attractor_;
  ZeroedArray<std::uint32_t> depth_;
  std::vector<bool> dropped_;
  std::uint64_t count_;
};

/// States of a parallel or serial network, each with its successor among them.
class ListedView : public GraphView {
 public:
  ListedView(Transitions transitions, std::vector<GraphNode> nodes)
      : transitions_(std::move(transitions)), nodes_(std::move(nodes)) {
    std::ranges::sort(nodes_, {}, &GraphNode::id);
  }

  bool is_async() const override { return false; }
  std::uint64_t node_count() const override { return nodes_.size(); }
  std::uint64_t slot_count() const override { return nodes_.size(); }
  std::optional<GraphNode> node(std::uint64_t slot) const override { return nodes_[slot]; }

  std::uint64_t slot_of(StateIndex id) const override {
    return std::ranges::lower_bound(nodes_, id, {}, &GraphNode::id) - nodes_.begin();
  }

  void edges(std::uint64_t slot, std::vector<GraphEdge>& edges) const override {
    edges.assign(1, {transitions_.from(nodes_[slot].id).front().target});
  }

 private:
  Transitions transitions_;
  std::vector<GraphNode> nodes_;
};

std::vector<GraphNode> cycle_nodes(const Network& network, const Rule& rule,
                                   const Selection& selection, const Resources& resources) {
  const Census census =
      take_census(network, rule, resources, {.top = selection.basin.value_or(all_attractors)});
  check_basin(selection, census.attractor_count);
  const std::uint64_t count =
      selection.basin ? census.attractors.back().length : census.transient_histogram[0];
  resources.require_memory(static_cast<double>(count) * sizeof(GraphNode), "the attractors' graph");
  const Cycles cycles(network, rule);
  std::vector<GraphNode> nodes;
  nodes.reserve(count);
  for (std::uint64_t k = selection.basin.value_or(1); k <= census.attractors.size(); ++k) {
    for (const StateIndex state : cycles.states(census.attractors[k - 1]))
      nodes.push_back({state, k, 0});
  }
  return nodes;
}

std::vector<GraphNode> trajectory_nodes(const Network& network, const Rule& rule,
                                        const Selection& selection, const Resources& resources) {
  constexpr std::size_t most_parts_numbered = 32;
  constexpr double bytes_per_step = 128;
  const Stepper stepper(network, rule);
  Progress progress(resources, "trajectory", std::uint64_t{1} << network.parts());
  std::unordered_map<StateIndex, std::uint64_t> time_of;
  StateIndex state = to_index(*selection.from);
  for (; time_of.try_emplace(state, time_of.size()).second; state = stepper.step(state)) {
    if (time_of.size() % (1 << 18) != 0) continue;
    resources.require_memory(bytes_per_step * static_cast<double>(time_of.size()),
                             "the trajectory");
    progress.advance(1 << 18);
  }
  const std::uint64_t transient = time_of[state];
  for (const auto& [other, time] : time_of) {
    if (time >= transient) state = std::min(state, other);
  }

  std::uint64_t number = 0;
  if (selection.basin || network.parts() <= most_parts_numbered) {
    const Census census = take_census(network, rule, resources);
    check_basin(selection, census.attractor_count);
    const auto& listed = census.attractors;
    number = std::ranges::find(listed, state, &Attractor::first_state) - listed.begin() + 1;
  }
  std::vector<GraphNode> nodes;
  if (number != selection.basin.value_or(number)) return nodes;
  for (const auto& [id, time] : time_of) {
    const std::uint64_t depth = transient - std::min(time, transient);
    if (depth <= selection.depth.value_or(depth)) nodes.push_back({id, number, depth});
  }
  return nodes;
}

std::unique_ptr<GraphView> select_async(const Network& network, const Rule& rule,
                                        const Selection& selection, const Resources& resources) {
  AsyncLabels labels = label_async_states(network, rule, resources);
  check_basin(selection, labels.census.attractor_count);
  const Moves moves = make_moves(network, rule, resources, 8 * 9);
  std::vector<StateSet> conditions;
  conditions.reserve(2);
  const auto require = [&](StateIndex state, Closure closure) {
    conditions.emplace_back(moves).insert(state);
    conditions.back().close(closure);
  };
  if (selection.from) require(to_index(*selection.from), Closure::forward);
  if (selection.basin) {
    require(labels.census.attractors[*selection.basin - 1].first_state, Closure::backward);
  }
  const auto keep = [&](StateIndex state) {
    return std::ranges::all_of(conditions,
                               [=](const StateSet& set) { return set.contains(state); });
  };
  return std::make_unique<LabelledView>(Transitions(network, rule), std::move(labels), selection,
                                        keep);
}

}  // namespace

std::unique_ptr<GraphView> select_states(const Network& network, const Rule& rule,
                                         const Selection& selection, const Resources& resources) {
  const Transitions transitions(network, rule);
  if (selection.from && selection.from->size() != network.parts()) {
    throw Refusal("the starting state does not have the network's {}",
                  counted(network.neurons(), "neuron"));
  }
  if (rule.mode == Mode::async) return select_async(network, rule, selection, resources);
  if (selection.from || selection.depth == 0) {
    const auto list = selection.from ? trajectory_nodes : cycle_nodes;
    return std::make_unique<ListedView>(transitions, list(network, rule, selection, resources));
  }
  StateLabels labels = label_states(network, rule, resources);
  check_basin(selection, labels.census.attractor_count);
  const auto keep = [&, attractor = labels.attractor.data()](StateIndex state) {
    return !selection.basin || attractor[state] == *selection.basin - 1;
  };
  return std::make_unique<LabelledView>(transitions, std::move(labels), selection, keep);
}

}  // namespace hopcube
