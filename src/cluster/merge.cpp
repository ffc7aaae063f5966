#include <algorithm>
#include <set>
#include <tuple>
#include <vector>

#include <fmt/format.h>

#include "hopcube/model/refusal.hpp"
#include "hopcube/runtime/parallel.hpp"

#include "cluster/shard_file.hpp"

namespace hopcube {
namespace {

/// One file's place in a job. It is a whole shard, or one rank's part of a shard.
struct Stretch {
  std::string name;
  Shard shard;
  std::uint64_t first;
  std::uint64_t last;
};

Stretch stretch_of(const std::filesystem::path& file, const JobDefinition& job,
                   std::uint64_t pieces) {
  const cluster::ShardReader reader(file);
  reader.require_job(job, pieces);
  const auto& [definition, all, shard, first, reached, last] = reader.extent();
  if (reached < last) {
    throw Refusal("{} is unfinished, at {} of {} pieces; run its command again to resume it",
                  file.string(), reached - first, last - first);
  }
  return {file.string(), shard, first, last};
}

void require_every_shard(const std::vector<Stretch>& stretches) {
  const Stretch& model = stretches.front();
  std::set<std::uint64_t> present;
  for (const Stretch& stretch : stretches) {
    if (stretch.shard.count != model.shard.count) {
      throw Refusal("{} is one of {} shards, but {} is one of {}", stretch.name,
                    stretch.shard.count, model.name, model.shard.count);
    }
    present.insert(stretch.shard.number);
  }
  std::vector<std::string> missing;
  for (std::uint64_t k = 1; k <= model.shard.count && missing.size() < 20; ++k) {
    if (!present.contains(k)) missing.push_back(fmt::format("{}/{}", k, model.shard.count));
  }
  if (const std::uint64_t absent = model.shard.count - present.size(); absent > 0) {
    throw Refusal(
        "missing shard{}: {}{}", absent == 1 ? "" : "s", fmt::join(missing, ", "),
        absent > missing.size() ? fmt::format(" and {} more", absent - missing.size()) : "");
  }
}

/// Requires stretches in order.
void require_no_repeat(const std::vector<Stretch>& stretches) {
  const auto repeat = std::ranges::adjacent_find(stretches, [](const Stretch& a, const Stretch& b) {
    return b.first < a.last || (a.name == b.name && a.shard == b.shard);
  });
  if (repeat == stretches.end()) return;
  throw Refusal("{} repeats work of {} (shard {}/{})", repeat[1].name, repeat->name,
                repeat->shard.number, repeat->shard.count);
}

/// Requires stretches in order.
void require_no_gap(const std::vector<Stretch>& stretches, std::uint64_t pieces) {
  std::uint64_t reached = 0;
  for (const Stretch& stretch : stretches) {
    if (stretch.first != reached) throw Refusal("a rank's file is missing before {}", stretch.name);
    reached = stretch.last;
  }
  if (reached != pieces) throw Refusal("a rank's file is missing after {}", stretches.back().name);
}

}  // namespace

JobDefinition read_definition(const std::filesystem::path& file) {
  return cluster::ShardReader(file).extent().job;
}

void merge_shards(Job& job, std::span<const std::filesystem::path> files,
                  const Resources& resources) {
  if (files.empty()) throw Refusal("there are no shards to merge");
  const JobDefinition definition = job.definition();
  const std::uint64_t pieces = job.pieces();
  Progress progress(resources, "merging", 2 * files.size());
  std::vector<Stretch> stretches;
  for (const auto& file : files) {
    stretches.push_back(stretch_of(file, definition, pieces));
    progress.advance();
  }
  std::ranges::stable_sort(stretches, {}, [](const Stretch& stretch) {
    return std::tuple(stretch.first, stretch.last, stretch.shard.number);
  });
  require_no_repeat(stretches);
  require_every_shard(stretches);
  require_no_gap(stretches, pieces);
  for (const Stretch& stretch : stretches) {
    cluster::ShardReader(stretch.name).add_to(job);
    progress.advance();
  }
}

}  // namespace hopcube
