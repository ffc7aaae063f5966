#pragma once

#include "hopcube/cluster/split.hpp"

namespace hopcube::cli {

/// Joins the other ranks, if `mpirun` or `srun` started several. Refuses that in a build without
/// MPI, where each would otherwise do the whole job.
void join_ranks();

/// Null unless there are several.
Ranks* ranks();

inline bool is_first_rank() { return ranks() == nullptr || ranks()->rank() == 0; }

/// How many ranks share this machine's memory.
std::size_t ranks_on_this_machine();

/// Ends this rank's part. After a failure, it ends all the ranks, so that none gives an answer.
void leave_ranks(bool failed);

}  // namespace hopcube::cli
