#include "hopcube/trajectory/trace.hpp"

#include <bit>
#include <utility>

#include "hopcube/model/refusal.hpp"
#include "hopcube/runtime/parallel.hpp"

namespace hopcube {
namespace {

/// The exact energies at one state, from one pass over the weights.
class Energies {
 public:
  Energies(const Network& network, ExactRows& rows, PackedView state) : network_(network) {
    const State parts = unpack(state, network.neurons(), network.alphabet());
    for (std::size_t p = 0; p < parts.size(); ++p) {
      fields_.push_back(rows.field(bit_of(p, network.alphabet()), state));
      threshold_term_ += network.part_threshold(p) * part_value(network.alphabet(), parts[p]);
    }
  }

  /// E_P of `other` and this state, which is E_S if the two are the same.
  Rational with(const State& other) const {
    Integer sum = threshold_term_;
    for (std::size_t p = 0; p < other.size(); ++p) {
      sum -= fields_[p] * part_value(network_.alphabet(), other[p]);
    }
    return {sum, network_.denominator()};
  }

 private:
  const Network& network_;
  std::vector<Integer> fields_;
  Integer threshold_term_;
};

PackedState start_for(const Network& network, const TraceOptions& options) {
  if (!options.start) {
    PackedState state;
    draw_state(network.neurons(), network.alphabet(), options.seed, options.trial, state);
    return state;
  }
  if (options.start->size() != network.parts()) {
    throw Refusal("the start has {} parts, but the network has {}", options.start->size(),
                  network.parts());
  }
  return pack(*options.start, network.alphabet());
}

TraceStep describe_step(const Network& network, Walker& walker, PackedView from, PackedView to) {
  const auto parts_of = [&](PackedView bits) {
    return unpack(bits, network.neurons(), network.alphabet());
  };
  const Energies energies(network, walker.rows(), from);
  TraceStep step{parts_of(from), energies.with(parts_of(from))};
  const Schedule& schedule = walker.schedule();
  if (schedule.rule.mode == Mode::parallel) step.pair_energy = energies.with(parts_of(to));
  const State tied = parts_of(walker.ties());
  for (std::size_t p = 0; p < tied.size(); ++p) {
    if (tied[p]) step.ties.push_back(p);
  }
  if (schedule.rule.mode == Mode::async || schedule.shuffle != Shuffle::none) {
    step.updated.assign(walker.order().begin(), walker.order().end());
  }
  return step;
}

/// Walks the trajectory again, now that its length is known.
void replay(const Network& network, Walker& walker, PackedState state, const Resources& resources,
            Trace& result) {
  const auto& ending = result.ending;
  const std::uint64_t count =
      ending ? ending->transient + ending->length : result.options.max_steps;
  const bool listed = !result.options.summary;
  if (listed) {
    const std::size_t bytes =
        sizeof(TraceStep) + 100 + 8 * walker.order().size() + network.parts() / 8;
    resources.require_memory(static_cast<double>(count) * static_cast<double>(bytes),
                             "listing the steps (--summary leaves them out)");
    result.steps.reserve(count);
  }
  Progress progress(resources, "tracing", count);
  const std::uint64_t batch = listed ? 1 : 512;
  PackedState from;
  for (std::uint64_t time = 0; time < count; ++time) {
    from = state;
    const bool on_cycle = ending && time >= ending->transient;
    walker.step(state, time);
    // Any neuron may be the one drawn at a fixed point, so the ties of all of them count.
    if (on_cycle && walker.schedule().rule.mode == Mode::async) walker.is_fixed(state);
    result.tied_steps += walker.tied() ? 1 : 0;
    result.tied_cycle_steps += walker.tied() && on_cycle ? 1 : 0;
    if (listed) result.steps.push_back(describe_step(network, walker, from, state));
    if ((time + 1) % batch == 0) progress.advance(batch);
  }
  result.last_state = unpack(state, network.neurons(), network.alphabet());
  result.last_energy = Energies(network, walker.rows(), state).with(result.last_state);
}

}  // namespace

Trace trace(const Network& network, const TraceOptions& options, const Resources& resources) {
  options.schedule.check(network.neurons());
  check_step_limit(options.max_steps);
  resources.require_memory(ExactRows::bytes_for(network.neurons()), "this trajectory");
  const PackedState start = start_for(network, options);
  Walker walker(options.schedule);
  walker.load(network, options.seed, options.trial);

  Trace result{options, network.alphabet(), network.neurons(), network.names(),
               unpack(start, network.neurons(), network.alphabet())};
  Progress progress(resources, "seeking the cycle", 2 * options.max_steps);
  result.ending = CycleFinder([&](std::uint64_t steps) {
                    progress.advance(steps);
                  }).find(walker, start, options.max_steps);
  replay(network, walker, start, resources, result);
  return result;
}

}  // namespace hopcube
