#pragma once

#include <optional>
#include <string>

#include "hopcube/cluster/split.hpp"

#include "cli/command.hpp"

namespace hopcube::cli {

/// --shard, --checkpoint and --checkpoint-every, and running under `mpirun`.
class SplitOptions {
 public:
  void add_to(Command& command);

  /// Whether the job is to go through `run` and not be done in one go.
  bool wanted() const;

  /// Refuses --shard and --checkpoint, which need what `needed` says.
  void refuse(std::string_view needed) const;

  /// `resources`, with the default memory shared among the ranks on this machine.
  static Resources share(Resources resources);

  /// Runs this process's part, and returns whether `job` holds the whole result. A shard's file
  /// goes into `folder` unless --checkpoint names it.
  bool run(Job& job, const std::string& folder, const Resources& resources) const;

 private:
  std::function<void(const std::string&)> warn_;
  std::optional<Shard> shard_;
  std::string checkpoint_;
  double seconds_ = Split{}.seconds_between_saves;
};

}  // namespace hopcube::cli
