#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

#include "hopcube/cluster/job.hpp"

namespace hopcube {

/// Part `number` of `count` equal parts of a job, counted from 1.
struct Shard {
  std::uint64_t number = 1;
  std::uint64_t count = 1;

  friend bool operator==(const Shard&, const Shard&) = default;
};

/// Reads "I/K". 0/K is K/K, so an array of jobs may count from 0 or from 1.
Shard parse_shard(std::string_view text);

/// The processes that share a job, as MPI's ranks do.
class Ranks {
 public:
  virtual ~Ranks() = default;
  virtual std::size_t rank() const = 0;
  virtual std::size_t size() const = 0;
  virtual void send(std::size_t to, std::string_view block) = 0;
  /// The block lasts until the next call.
  virtual std::string_view receive(std::size_t from) = 0;
};

struct Split {
  Shard shard{};
  /// Where the partial result is kept, and resumed from if it is there. May be empty.
  std::filesystem::path file{};
  /// About how long to work between saves.
  double seconds_between_saves = 60;
  /// Null for one process. With ranks, each keeps a file of its own, named after `file`.
  Ranks* ranks = nullptr;
};

/// Covers this process's part of the shard. Returns whether `job` now holds the whole result: it
/// does if there is one shard, and then among ranks only on the first.
bool run_split(Job& job, const Split& split, const OnProgress& on_progress = {});

/// The job that a shard or checkpoint belongs to. Refuses a file that is damaged or is neither.
JobDefinition read_definition(const std::filesystem::path& file);

/// Adds the files to a job that has none of its pieces yet. Refuses, by name, a file that is
/// damaged, unfinished, repeated or of another job, and a set that leaves a shard out.
void merge_shards(Job& job, std::span<const std::filesystem::path> files,
                  const Resources& resources = {});

}  // namespace hopcube
