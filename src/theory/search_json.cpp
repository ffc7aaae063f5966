// A search's options and partial results as JSON.
#include "hopcube/theory/search.hpp"

#include "ensemble/ensemble_json.hpp"

namespace hopcube {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RankedFailure, neurons, largest, sum, index)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Coverage, states, cycles, tied_cycles)

inline void to_json(nlohmann::json& json, const FormTally& tally) {
  json["applicable"] = tally.applicable;
  json["failures"] = tally.failures;
  if (tally.least) json["least"] = *tally.least;
}

inline void from_json(const nlohmann::json& json, FormTally& tally) {
  json.at("applicable").get_to(tally.applicable);
  json.at("failures").get_to(tally.failures);
  if (json.contains("least")) tally.least = json.at("least").get<RankedFailure>();
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ClaimTally, checked, forms)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SearchPartial, networks, claims)

namespace {

SearchOptions search_options_from(const nlohmann::json& json) {
  const auto text = [&](const char* key) { return json.at(key).get<std::string>(); };
  SearchOptions options{ensemble_from(json)};
  json.at("patterns").get_to(options.patterns);
  options.neurons = parse_interval(text("neurons"), "neurons");
  json.at("all").get_to(options.exhaustive);
  json.at("count").get_to(options.count);
  json.at("seed").get_to(options.seed);
  json.at("shrink").get_to(options.shrink);
  json.at("nonzero").get_to(options.nonzero);

  ClaimOptions& claims = options.claims;
  json.at("claims").get_to(claims.ids);
  if (json.contains("mode")) read_name(json, "mode", claims.mode.emplace());
  json.at("anti").get_to(claims.anti);
  if (json.contains("order")) claims.order = parse_order(text("order"));
  read_name(json, "ties", claims.ties);
  if (json.contains("lengths")) claims.lengths = parse_lengths(text("lengths"));
  if (json.contains("max_transient"))
    json.at("max_transient").get_to(claims.max_transient.emplace());
  return options;
}

}  // namespace

std::string serialize(const SearchOptions& options) {
  nlohmann::json json = ensemble_json(options.ensemble);
  json["patterns"] = options.patterns;
  json["neurons"] = format_interval(options.neurons);
  json["all"] = options.exhaustive;
  json["count"] = options.count;
  json["seed"] = options.seed;
  json["shrink"] = options.shrink;
  json["nonzero"] = options.nonzero;

  const ClaimOptions& claims = options.claims;
  json["claims"] = claims.ids;
  if (claims.mode) json["mode"] = to_name(*claims.mode);
  json["anti"] = claims.anti;
  if (!claims.order.empty()) json["order"] = format_order(claims.order);
  json["ties"] = to_name(claims.ties);
  if (!claims.lengths.empty()) json["lengths"] = format_lengths(claims.lengths);
  if (claims.max_transient) json["max_transient"] = *claims.max_transient;
  return json.dump();
}

std::string serialize(const SearchPartial& partial) { return nlohmann::json(partial).dump(); }

SearchOptions parse_search_options(std::string_view text) {
  return read_json(text, "a search's options", search_options_from);
}

SearchPartial parse_search_partial(std::string_view text) {
  return read_json(text, "a part of a search",
                   [](const nlohmann::json& json) { return json.get<SearchPartial>(); });
}

}  // namespace hopcube
