#include "cli/split_options.hpp"

#include "hopcube/model/refusal.hpp"

#include "cli/ranks.hpp"

namespace hopcube::cli {

void SplitOptions::add_to(Command& command) {
  warn_ = command.warn;
  command.option("--shard", "I/K", "Do part I of K, into a file for hopcube merge",
                 [this](const std::string& value) { shard_ = parse_shard(value); });
  command.text("--checkpoint", "FILE", "Save the work to this file, and resume from it",
               checkpoint_);
  command.seconds("--checkpoint-every", "The time between saves (default: 60)", seconds_);
}

bool SplitOptions::wanted() const { return shard_ || !checkpoint_.empty() || ranks() != nullptr; }

void SplitOptions::refuse(std::string_view needed) const {
  if (shard_ || !checkpoint_.empty()) throw Refusal("--shard and --checkpoint need {}", needed);
}

Resources SplitOptions::share(Resources resources) {
  if (resources.memory == 0) resources.memory = resources.memory_limit() / ranks_on_this_machine();
  return resources;
}

bool SplitOptions::run(Job& job, const std::string& folder, const Resources& resources) const {
  if (checkpoint_ == "-") throw Refusal("--checkpoint needs a file, not standard output");
  Split split{shard_.value_or(Shard{}), checkpoint_, seconds_, ranks()};
  if (shard_ && checkpoint_.empty()) {
    if (!folder.empty()) make_folder(folder);
    const JobDefinition definition = job.definition();
    split.file = std::filesystem::path(folder) /
                 fmt::format("{}-{}-{}-of-{}.shard", to_name(definition.kind),
                             definition.fingerprint(), shard_->number, shard_->count);
  }
  const bool whole = run_split(job, split, resources.on_progress);
  if (shard_ && is_first_rank()) {
    warn_(fmt::format("shard {}/{} is in {}{}; hopcube merge joins the shards", shard_->number,
                      shard_->count, split.file.string(), ranks() != nullptr ? ".rank*" : ""));
  }
  return whole;
}

}  // namespace hopcube::cli
