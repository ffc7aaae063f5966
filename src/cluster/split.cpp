#include "hopcube/cluster/split.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>

#include "hopcube/model/refusal.hpp"

#include "cluster/shard_file.hpp"

namespace hopcube {
namespace {

constexpr std::uint64_t most_shards = 1'000'000;

/// Narrows the range to part `index`, from 0, of `count`.
void narrow(cluster::Extent& extent, std::uint64_t index, std::uint64_t count) {
  const std::uint64_t start = extent.first;
  const std::uint64_t size = extent.last - start;
  const auto boundary = [&](std::uint64_t k) {
    return start + size / count * k + size % count * k / count;
  };
  extent.first = extent.reached = boundary(index);
  extent.last = boundary(index + 1);
}

void resume(Job& job, const std::filesystem::path& file, cluster::Extent& extent) {
  cluster::ShardReader reader(file);
  reader.require_job(extent.job, extent.pieces);
  const cluster::Extent& saved = reader.extent();
  if (saved.shard != extent.shard || saved.first != extent.first || saved.last != extent.last) {
    throw Refusal(
        "{} holds another part of this job (in shard {}/{}); resume with the same --shard "
        "and number of ranks",
        file.string(), saved.shard.number, saved.shard.count);
  }
  reader.add_to(job);
  extent.reached = saved.reached;
}

/// Works in rounds and saves after each. The first round is short, to learn the pace.
void run_saving(Job& job, const std::filesystem::path& file, double seconds, cluster::Extent extent,
                const OnProgress& on_progress) {
  using Clock = std::chrono::steady_clock;
  // Saving at once finds an unwritable file before any work is at stake.
  exists(file) ? resume(job, file, extent) : save_shard(file, extent, job);
  const auto total = static_cast<double>(extent.last - extent.first);
  for (double round = std::clamp(total / 256, 1.0, 4096.0); extent.reached < extent.last;) {
    const auto done = static_cast<double>(extent.reached - extent.first);
    const auto size =
        static_cast<std::uint64_t>(std::clamp(round, 1.0, std::max(1.0, total - done)));
    const auto report = [&](std::string_view phase, double of_round) {
      on_progress(phase, (done + of_round * static_cast<double>(size)) / total);
    };
    const auto start = Clock::now();
    const std::uint64_t end = std::min(extent.reached + size, extent.last);
    job.run(extent.reached, end, on_progress ? report : OnProgress{});
    const std::chrono::duration<double> taken = Clock::now() - start;
    extent.reached = end;
    save_shard(file, extent, job);
    round = static_cast<double>(size) * std::min(256.0, seconds / taken.count());
  }
}

/// Adds the ranks' results pairwise, in a tree, until the first rank has them all.
void reduce(Job& job, const JobDefinition& definition, Ranks& ranks) {
  const std::size_t rank = ranks.rank();
  for (std::size_t distance = 1; distance < ranks.size(); distance *= 2) {
    if ((rank & distance) != 0) {
      ByteWriter out([&](std::string_view block) { ranks.send(rank - distance, block); });
      out.text(definition.bytes);
      job.save(out);
      return out.flush();
    }
    if (rank + distance >= ranks.size()) continue;
    ByteReader in([&] { return ranks.receive(rank + distance); });
    if (in.text() != definition.bytes) {
      throw Refusal("ranks {} and {} were given different jobs", rank, rank + distance);
    }
    job.absorb(in);
  }
}

}  // namespace

Shard parse_shard(std::string_view text) {
  Shard shard;
  const char* const end = text.data() + text.size();
  auto read = std::from_chars(text.data(), end, shard.number);
  const bool has_slash = read.ec == std::errc{} && read.ptr != end && *read.ptr == '/';
  if (has_slash) read = std::from_chars(read.ptr + 1, end, shard.count);
  if (!has_slash || read.ec != std::errc{} || read.ptr != end || shard.count == 0 ||
      shard.count > most_shards || shard.number > shard.count) {
    throw Refusal("'{}' is not a shard: write I/K, such as 3/8, with I <= K <= {}", text,
                  most_shards);
  }
  if (shard.number == 0) shard.number = shard.count;
  return shard;
}

bool run_split(Job& job, const Split& split, const OnProgress& on_progress) {
  cluster::Extent extent{.job = job.definition(), .pieces = job.pieces(), .shard = split.shard};
  extent.last = extent.pieces;
  narrow(extent, split.shard.number - 1, split.shard.count);
  std::filesystem::path file = split.file;
  if (split.ranks != nullptr) {
    narrow(extent, split.ranks->rank(), split.ranks->size());
    if (!file.empty()) file += fmt::format(".rank{}", split.ranks->rank());
  }

  if (!file.empty()) {
    run_saving(job, file, split.seconds_between_saves, extent, on_progress);
  } else if (extent.first < extent.last) {
    job.run(extent.first, extent.last, on_progress);
  }
  if (split.shard.count > 1) return false;
  if (split.ranks == nullptr) return true;
  reduce(job, extent.job, *split.ranks);
  return split.ranks->rank() == 0;
}

}  // namespace hopcube
