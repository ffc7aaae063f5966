#pragma once

#include "hopcube/ensemble/family.hpp"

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

}  // namespace hopcube::cli
