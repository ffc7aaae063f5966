#include <nlohmann/json.hpp>

#include "hopcube/experiment/trials.hpp"
#include "hopcube/model/refusal.hpp"

namespace hopcube {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Outcome, runs, first_trial)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SizeTally, runs, censored, total_length, total_transient)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CycleLength, length, attractors, basin)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NetworkRow, trial, neurons, states, attractors, largest_basin,
                                   longest_transient, total_transient, cycle_lengths)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ExperimentPartial, outcomes, sizes, networks)

namespace {

using Json = nlohmann::json;

template <class Read>
auto read_json(std::string_view text, std::string_view what, Read read) {
  try {
    return read(Json::parse(text));
  } catch (const Json::exception& error) {
    throw Refusal("this is not {}: {}", what, error.what());
  }
}

ExperimentOptions options_from(const Json& json) {
  const auto text = [&](const char* key) { return json.at(key).get<std::string>(); };
  const auto choose = [&]<class Enum>(const char* key, Enum& target) {
    target = from_name<Enum>(text(key), key);
  };
  ExperimentOptions options;
  Ensemble& ensemble = options.ensemble;
  choose("family", ensemble.family);
  choose("states", ensemble.alphabet);
  ensemble.real_part = parse_shape(text("real_part"));
  ensemble.imag_part = parse_shape(text("imag_part"));
  choose("magnitude", ensemble.magnitude);
  choose("phase", ensemble.phase);
  if (json.contains("integers")) ensemble.integers = parse_interval(text("integers"), "integers");
  json.at("digits").get_to(ensemble.digits);
  choose("diagonal", ensemble.diagonal);
  json.at("random_thresholds").get_to(ensemble.thresholds);
  if (json.contains("threshold_bound"))
    ensemble.threshold_bound = json.at("threshold_bound").get<std::int64_t>();
  options.neurons = parse_interval(text("neurons"), "neurons");
  options.count = json.at("count").get<std::uint64_t>();
  json.at("seed").get_to(options.seed);
  choose("mode", options.schedule.rule.mode);
  if (json.contains("order")) options.schedule.set_order(text("order"));
  choose("ties", options.schedule.rule.ties);
  json.at("anti").get_to(options.schedule.rule.anti);
  json.at("max_steps").get_to(options.max_steps);
  json.at("exhaustive").get_to(options.exhaustive);
  options.check();
  return options;
}

}  // namespace

std::string serialize(const ExperimentOptions& options) {
  const Ensemble& ensemble = options.ensemble;
  const Rule& rule = options.schedule.rule;
  Json json;
  json["family"] = to_name(ensemble.family);
  json["states"] = to_name(ensemble.alphabet);
  json["real_part"] = format_shape(ensemble.real_part);
  json["imag_part"] = format_shape(ensemble.imag_part);
  json["magnitude"] = to_name(ensemble.magnitude);
  json["phase"] = to_name(ensemble.phase);
  if (ensemble.integers) json["integers"] = format_interval(*ensemble.integers);
  json["digits"] = ensemble.digits;
  json["diagonal"] = to_name(ensemble.diagonal);
  json["random_thresholds"] = ensemble.thresholds;
  if (ensemble.threshold_bound) json["threshold_bound"] = *ensemble.threshold_bound;
  json["neurons"] = format_interval(options.neurons);
  json["count"] = options.trials();
  json["seed"] = options.seed;
  json["mode"] = to_name(rule.mode);
  if (!options.schedule.order_text().empty()) json["order"] = options.schedule.order_text();
  json["ties"] = to_name(rule.ties);
  json["anti"] = rule.anti;
  json["max_steps"] = options.max_steps;
  json["exhaustive"] = options.exhaustive;
  return json.dump();
}

std::string serialize(const ExperimentPartial& partial) { return Json(partial).dump(); }

ExperimentOptions parse_experiment_options(std::string_view json) {
  return read_json(json, "an experiment's options", options_from);
}

ExperimentPartial parse_experiment_partial(std::string_view json) {
  return read_json(json, "a part of an experiment",
                   [](const Json& value) { return value.get<ExperimentPartial>(); });
}

}  // namespace hopcube
