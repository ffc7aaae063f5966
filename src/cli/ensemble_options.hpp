#pragma once

#include "hopcube/ensemble/family.hpp"
#include "hopcube/trajectory/schedule.hpp"

#include "cli/command.hpp"

namespace hopcube::cli {

/// -n, and the options that shape an ensemble.
void add_family_options(Command& command, Ensemble& ensemble, Interval& neurons);

/// The same, with the argument FAMILY and --states.
class EnsembleOptions {
 public:
  EnsembleOptions(Command& command, Ensemble& ensemble, Interval& neurons);

  /// Call once the command line is parsed.
  void finish() const;

 private:
  Ensemble& ensemble_;
  std::string family_;
};

/// The options of a rule, with random orders too, and --max-steps.
void add_schedule_options(Command& command, Schedule& schedule, std::uint64_t& max_steps);

}  // namespace hopcube::cli
