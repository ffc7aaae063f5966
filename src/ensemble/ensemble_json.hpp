// Ensembles as JSON, for the jobs that write their options into shards and checkpoints.
#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include "hopcube/ensemble/family.hpp"
#include "hopcube/model/refusal.hpp"

namespace hopcube {

/// `read` of the parsed text. Refuses text that it cannot read as not being `what`.
template <class Read>
auto read_json(std::string_view text, std::string_view what, Read read) {
  try {
    return read(nlohmann::json::parse(text));
  } catch (const nlohmann::json::exception& error) {
    throw Refusal("this is not {}: {}", what, error.what());
  }
}

template <class Enum>
void read_name(const nlohmann::json& json, const char* key, Enum& target) {
  target = from_name<Enum>(json.at(key).get<std::string>(), key);
}

/// An object, to which a job may add keys of its own.
inline nlohmann::json ensemble_json(const Ensemble& ensemble) {
  nlohmann::json json;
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
  return json;
}

inline Ensemble ensemble_from(const nlohmann::json& json) {
  const auto text = [&](const char* key) { return json.at(key).get<std::string>(); };
  Ensemble ensemble;
  read_name(json, "family", ensemble.family);
  read_name(json, "states", ensemble.alphabet);
  ensemble.real_part = parse_shape(text("real_part"));
  ensemble.imag_part = parse_shape(text("imag_part"));
  read_name(json, "magnitude", ensemble.magnitude);
  read_name(json, "phase", ensemble.phase);
  if (json.contains("integers")) ensemble.integers = parse_interval(text("integers"), "integers");
  json.at("digits").get_to(ensemble.digits);
  read_name(json, "diagonal", ensemble.diagonal);
  json.at("random_thresholds").get_to(ensemble.thresholds);
  if (json.contains("threshold_bound")) {
    ensemble.threshold_bound = json.at("threshold_bound").get<std::int64_t>();
  }
  return ensemble;
}

}  // namespace hopcube
