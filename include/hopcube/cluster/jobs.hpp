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

class SearchJob : public Job {
 public:
  SearchJob(SearchOptions options, Resources resources)
      : options_(std::move(options)), resources_(std::move(resources)) {}

  JobDefinition definition() const override { return {JobKind::search, serialize(options_)}; }
  std::uint64_t pieces() const override { return search_size(options_); }
  void run(std::uint64_t first, std::uint64_t last, const OnProgress& on_progress) override {
    sum_.merge(search_range(options_, first, last, resources_.reporting_to(on_progress)));
  }
  void save(ByteWriter& out) override { out.text(serialize(sum_)); }
  void absorb(ByteReader& in) override { sum_.merge(parse_search_partial(in.text())); }

  const SearchOptions& options() const { return options_; }
  Verification finish() const { return finish_search(options_, sum_, resources_); }

 private:
  SearchOptions options_;
  Resources resources_;
  SearchPartial sum_;
};

class ExperimentJob : public Job {
 public:
  ExperimentJob(ExperimentOptions options, Resources resources)
      : options_(std::move(options)), resources_(std::move(resources)) {}

  JobDefinition definition() const override { return {JobKind::experiment, serialize(options_)}; }
  std::uint64_t pieces() const override { return options_.trials(); }
  void run(std::uint64_t first, std::uint64_t last, const OnProgress& on_progress) override {
    sum_.merge(run_trials(options_, first, last, resources_.reporting_to(on_progress)));
  }
  void save(ByteWriter& out) override { out.text(serialize(sum_)); }
  void absorb(ByteReader& in) override { sum_.merge(parse_experiment_partial(in.text())); }

  Experiment finish() const { return finish_experiment(options_, sum_); }

 private:
  ExperimentOptions options_;
  Resources resources_;
  ExperimentPartial sum_;
};

}  // namespace hopcube
