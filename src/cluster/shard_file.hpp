// The file that holds a shard or a checkpoint. docs/scaling.md gives the format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>

#include "hopcube/cluster/split.hpp"

namespace hopcube::cluster {

/// What a partial result covers.
struct Extent {
  JobDefinition job;
  std::uint64_t pieces = 0;
  Shard shard;
  /// Pieces from `first` up to `reached` are in the result; those up to `last` are still to come.
  std::uint64_t first = 0;
  std::uint64_t reached = 0;
  std::uint64_t last = 0;
};

/// Replaces the file in one step, once the new one is safely on disk.
void save_shard(const std::filesystem::path& path, const Extent& extent, Job& job);

class ShardReader {
 public:
  /// Checks the whole file against its checksum, and reads what it covers.
  explicit ShardReader(const std::filesystem::path& path);
  ShardReader(const ShardReader&) = delete;
  ShardReader& operator=(const ShardReader&) = delete;

  const Extent& extent() const { return extent_; }

  /// Refuses a file of another job than this one.
  void require_job(const JobDefinition& definition, std::uint64_t pieces) const;
  void add_to(Job& job);

 private:
  void check_whole(std::uint64_t size);
  std::string_view next_block();

  std::string name_;
  std::ifstream file_;
  std::string block_;
  /// Bytes not yet read, before the checksum.
  std::uint64_t left_ = 0;
  ByteReader bytes_;
  Extent extent_;
};

}  // namespace hopcube::cluster
