// One trajectory, from its start to the first state that comes back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hopcube/io/output.hpp"
#include "hopcube/runtime/resources.hpp"
#include "hopcube/trajectory/cycle_finder.hpp"

namespace hopcube {

struct TraceOptions {
  Schedule schedule{};
  /// If absent, the start that an experiment draws for this seed and trial.
  std::optional<State> start{};
  /// These also fix a random schedule.
  std::uint64_t seed = 0;
  std::uint64_t trial = 0;
  std::uint64_t max_steps = 10'000;
  /// Leaves out the steps, so that memory does not grow with their number.
  bool summary = false;
};

/// A state, and the step that leaves it.
struct TraceStep {
  State state;
  /// E_S = -Re(s* M s - 2 s* T).
  Rational energy;
  /// In parallel mode, E_P = -Re(s'* M s - (s' + s)* T), where s' is the next state.
  std::optional<Rational> pair_energy{};
  /// The parts that met a tie when they were updated.
  std::vector<std::size_t> ties{};
  /// Under a random schedule, the neurons updated, in order and counted from 0.
  std::vector<std::size_t> updated{};
};

struct Trace {
  TraceOptions options;
  Alphabet alphabet = Alphabet::complex;
  std::size_t neurons = 0;
  /// As in the network: one a neuron, or none.
  std::vector<std::string> names{};
  State start{};
  /// Absent if no state came back within `max_steps`.
  std::optional<Ending> ending{};
  /// The first state of the cycle, or else the state after `max_steps`, and its E_S.
  State last_state{};
  Rational last_energy{};
  /// Steps that met a tie: all of them, and those on the cycle.
  std::uint64_t tied_steps = 0;
  std::uint64_t tied_cycle_steps = 0;
  /// The transient and one lap of the cycle. Empty under `summary`.
  std::vector<TraceStep> steps{};
};

Trace trace(const Network& network, const TraceOptions& options = {},
            const Resources& resources = {});

void write_text(Output& output, const Trace& trace);
void write_json(Output& output, const Trace& trace);

}  // namespace hopcube
