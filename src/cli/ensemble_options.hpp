#pragma once

#include "hopcube/ensemble/family.hpp"

#include "cli/command.hpp"

namespace hopcube::cli {

/// The argument FAMILY, -n, --states, and the options that shape an ensemble.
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
