// The three jobs that can be split. Each is made from its options or from a saved definition, and
// `finish` needs every piece to have been added once.
#pragma once

#include <utility>

#include "hopcube/cluster/job.hpp"
#include "hopcube/experiment/experiment.hpp"
#include "hopcube/space/partial_census.hpp"
#include "hopcube/theory/search.hpp"

namespace hopcube {

class CensusJob : public Job {
 public:
  struct Subject {
    Network network;
    Rule rule;
  };
  static Subject parse(const JobDefinition& definition);

  CensusJob(Subject subject, const Resources& resources, const CensusOptions& options = {})
      : subject_(std::move(subject)),
        census_(subject_.network, subject_.rule, resources, options) {}

  JobDefinition definition() const override;
  std::uint64_t pieces() const override { return census_.pieces(); }
  void run(std::uint64_t first, std::uint64_t last, const OnProgress& on_progress) override {
    census_.run(first, last, on_progress);
  }
  void save(ByteWriter& out) override { census_.save(out); }
  void absorb(ByteReader& in) override { census_.absorb(in); }

  const Subject& subject() const { return subject_; }
  Census finish() { return census_.finish(); }

 private:
  Subject subject_;
  PartialCensus census_;
};

/// A job whose options and partial results are plain values, saved as JSON.
template <JobKind Kind, class Options, class Partial,
          Partial (*RunRange)(const Options&, std::uint64_t, std::uint64_t, const Resources&),
          Partial (*ParsePartial)(std::string_view)>
class ValueJob : public Job {
 public:
  ValueJob(Options options, Resources resources)
      : options_(std::move(options)), resources_(std::move(resources)) {}

  JobDefinition definition() const override { return {Kind, serialize(options_)}; }
  void run(std::uint64_t first, std::uint64_t last, const OnProgress& on_progress) override {
    sum_.merge(RunRange(options_, first, last, resources_.reporting_to(on_progress)));
  }
  void save(ByteWriter& out) override { out.text(serialize(sum_)); }
  void absorb(ByteReader& in) override { sum_.merge(ParsePartial(in.text())); }

  const Options& options() const { return options_; }

 protected:
  Options options_;
  Resources resources_;
  Partial sum_;
};

class SearchJob : public ValueJob<JobKind::search, SearchOptions, SearchPartial, search_range,
                                  parse_search_partial> {
 public:
  using ValueJob::ValueJob;

  std::uint64_t pieces() const override { return search_size(options_); }
  Verification finish() const { return finish_search(options_, sum_, resources_); }
};

class ExperimentJob : public ValueJob<JobKind::experiment, ExperimentOptions, ExperimentPartial,
                                      run_trials, parse_experiment_partial> {
 public:
  using ValueJob::ValueJob;

  std::uint64_t pieces() const override { return options_.trials(); }
  Experiment finish() const { return finish_experiment(options_, sum_); }
};

}  // namespace hopcube
