#include "hopcube/cluster/jobs.hpp"
#include "hopcube/cluster/split.hpp"
#include "hopcube/model/refusal.hpp"

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/results.hpp"

namespace hopcube::cli {
namespace {

class MergeCommand : public Command {
 public:
  explicit MergeCommand(FrontEnd& front_end)
      : Command(front_end, "merge",
                "Join the shards of a census, a family verification or an experiment",
                "hopcube analyze weights.csv --shard 1/2 --out shards\n"
                "  hopcube analyze weights.csv --shard 2/2 --out shards\n"
                "  hopcube merge shards/*.shard --json") {
    arguments("SHARDS", "Every shard of one job, in any order", names_);
    flag("--json", "Write JSON", result_.json);
    text("-o,--out", "DIR", "Also write the files that the job's own --out writes", result_.folder);
    number("--top", "K", "Census: list the K largest basins", result_.top);
    flag("--garden-of-eden", "Census: as given to the shards", always_garden_);
    choice("--format", "Experiment: what to print", result_.format);
    add_resource_options(*this, resources_);
  }

  Exit run() override {
    const std::vector<std::filesystem::path> files(names_.begin(), names_.end());
    const JobDefinition definition = read_definition(files.front());
    require_kind(definition, JobKind::census, "--top");
    require_kind(definition, JobKind::census, "--garden-of-eden");
    require_kind(definition, JobKind::experiment, "--format");

    if (definition.kind == JobKind::search) {
      SearchJob job(parse_search_options(definition.bytes), resources_);
      merge_shards(job, files, resources_);
      if (result_.folder.empty()) result_.folder = counterexample_folder;
      return result_.show(job.finish(), job.options().claims);
    }
    if (!result_.folder.empty()) make_folder(result_.folder);
    if (definition.kind == JobKind::experiment) {
      ExperimentJob job(parse_experiment_options(definition.bytes), resources_);
      merge_shards(job, files, resources_);
      return result_.show(job.finish());
    }
    return result_.show(merge_census(definition, files), "census " + definition.fingerprint(),
                        resources_);
  }

 private:
  void require_kind(const JobDefinition& definition, JobKind kind, const char* option) const {
    if (definition.kind != kind && given(option)) {
      throw Refusal("{} does not apply to the shards of this {}", option, to_name(definition.kind));
    }
  }

  Analysis merge_census(const JobDefinition& definition,
                        const std::vector<std::filesystem::path>& files) const {
    const CensusJob::Subject subject = CensusJob::parse(definition);
    CensusJob job(subject, resources_, {result_.attractors_needed(), always_garden_});
    merge_shards(job, files, resources_);
    return {subject.network, subject.rule, job.finish()};
  }

  std::vector<std::string> names_;
  Presentation result_{*this};
  bool always_garden_ = false;
  Resources resources_;
};

}  // namespace

std::unique_ptr<Command> make_merge(FrontEnd& front_end) {
  return std::make_unique<MergeCommand>(front_end);
}

}  // namespace hopcube::cli
