#include "hopcube/experiment/trials.hpp"

#include "ensemble/ensemble_json.hpp"

namespace hopcube {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Outcome, runs, first_trial)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SizeTally, runs, censored, total_length, total_transient)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CycleLength, length, attractors, basin)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NetworkRow, trial, neurons, states, attractors, largest_basin,
                                   longest_transient, total_transient, cycle_lengths)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ExperimentPartial, outcomes, sizes, networks)

namespace {

using Json = nlohmann::json;

ExperimentOptions options_from(const Json& json) {
  const auto text = [&](const char* key) { return json.at(key).get<std::string>(); };
  ExperimentOptions options;
  options.ensemble = ensemble_from(json);
  options.neurons = parse_interval(text("neurons"), "neurons");
  options.count = json.at("count").get<std::uint64_t>();
  json.at("seed").get_to(options.seed);
  read_name(json, "mode", options.schedule.rule.mode);
  if (json.contains("order")) options.schedule.set_order(text("order"));
  read_name(json, "ties", options.schedule.rule.ties);
  json.at("anti").get_to(options.schedule.rule.anti);
  json.at("max_steps").get_to(options.max_steps);
  json.at("exhaustive").get_to(options.exhaustive);
  options.check();
  return options;
}

}  // namespace

std::string serialize(const ExperimentOptions& options) {
  const Rule& rule = options.schedule.rule;
  Json json = ensemble_json(options.ensemble);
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
