// A verification as JSON. Exact numbers are strings, and neurons are counted from 1.
#include <span>

#include "hopcube/io/write.hpp"
#include "hopcube/theory/verdict.hpp"

namespace hopcube {
namespace {

std::string text_or_null(const std::string& text) {
  return text.empty() ? "null" : json_string(text);
}

std::string numbers_json(std::span<const Gaussian> numerators, const Integer& denominator) {
  return json_list(numerators,
                   [&](const Gaussian& z) { return json_string(to_string(z, denominator)); });
}

/// The keys "weights" and "threshold".
std::string network_json(const Network& network) {
  std::vector<std::span<const Gaussian>> rows;
  for (std::size_t i = 0; i < network.neurons(); ++i) {
    rows.emplace_back(&network.weight(i, 0), network.neurons());
  }
  const Matrix threshold = network.threshold_matrix();
  return fmt::format(
      R"("weights": {}, "threshold": {})",
      json_list(rows, [&](auto row) { return numbers_json(row, network.denominator()); }),
      numbers_json(threshold.numerators(), threshold.denominator()));
}

std::string witness_json(const Network& network, const WitnessState& at) {
  const std::size_t width = parts_per_neuron(network.alphabet());
  const auto tie = [&](std::size_t part) {
    return fmt::format(R"({{"neuron": {}, "part": "{}"}})", part / width + 1,
                       part % width == 0 ? "real" : "imag");
  };
  return fmt::format(R"({{"state": "{}", "field": {}, "ties": {}, "energy": "{}", "update": {}}})",
                     format_state(at.state, network.alphabet()),
                     numbers_json(at.field, network.denominator()), json_list(at.ties, tie),
                     to_string(at.energy), at.neuron ? std::to_string(*at.neuron + 1) : "null");
}

std::string counterexample_json(const std::optional<Counterexample>& found) {
  if (!found) return "null";
  const auto pattern = [&](const State& state) {
    return json_string(format_state(state, found->network.alphabet()));
  };
  const auto witness = [&](const WitnessState& at) { return witness_json(found->shown(), at); };
  return fmt::format(
      R"({{"what": {}, "neurons": {},
    {}, "patterns": {},
    "derived": {},
    "cycle": {}, "tied": {}, "files": {}, "replay": {},
    "states": {}}})",
      json_string(found->what), found->network.neurons(), network_json(found->network),
      json_list(found->patterns, pattern),
      found->derived ? "{" + network_json(*found->derived) + "}" : "null", found->cycle,
      found->tied, json_list(found->files, json_string), text_or_null(found->replay),
      json_list(found->states, witness, ",\n      "));
}

std::string finding_json(const Finding& finding) {
  return fmt::format(R"({{"statement": {}, "applicable": {}, "failures": {}, "reason": {}}})",
                     text_or_null(finding.statement), finding.applicable, finding.failures,
                     text_or_null(finding.reason));
}

std::string claim_json(const ClaimResult& claim) {
  const Finding& first = claim.published.counterexample ? claim.published : claim.corrected;
  return fmt::format(
      R"(
  {{"id": "{}", "published": "{}", "corrected": "{}",
   "source": {}, "rule": {},
   "states_checked": {}, "cycles_checked": {}, "tied_cycles": {},
   "as_published": {},
   "as_corrected": {},
   "counterexample": {},
   "corrected_counterexample": {}}})",
      claim.id, to_name(claim.published.verdict()), to_name(claim.corrected.verdict()),
      json_string(claim.source), text_or_null(claim.rule), claim.checked.states,
      claim.checked.cycles, claim.checked.tied_cycles, finding_json(claim.published),
      finding_json(claim.corrected), counterexample_json(first.counterexample),
      counterexample_json(claim.corrected.counterexample));
}

}  // namespace

void write_json(Output& output, const Verification& verification) {
  output.print(
      "{{\"subject\": {}, \"networks\": {},\n \"skipped\": {}, \"notes\": {},\n \"claims\": {}}}\n",
      json_string(verification.subject), verification.networks,
      json_list(verification.skipped, json_string), json_list(verification.notes, json_string),
      json_list(verification.claims, claim_json, ","));
}

}  // namespace hopcube
