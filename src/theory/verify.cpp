#include "hopcube/theory/verify.hpp"

#include <algorithm>

#include "hopcube/io/text.hpp"
#include "hopcube/kernel/stepper.hpp"
#include "hopcube/model/refusal.hpp"
#include "hopcube/theory/nearest.hpp"
#include "hopcube/theory/store.hpp"

#include "theory/plan.hpp"

namespace hopcube {
namespace {

std::vector<std::string> split_at_commas(std::string_view text) {
  std::vector<std::string> items(1);
  for (const char c : text) c == ',' ? void(items.emplace_back()) : items.back().push_back(c);
  return items;
}

void check_indexable(std::size_t neurons, Alphabet alphabet) {
  const std::size_t most = max_indexed_parts / parts_per_neuron(alphabet);
  if (neurons > most)
    throw Refusal("{} neurons are too many to verify: the limit is {}", neurons, most);
}

std::string network_in_words(const Network& network) {
  return fmt::format("{}; M is {}; T is {}", counted_neurons(network.neurons(), network.alphabet()),
                     structure_words(network), network.has_threshold() ? "not 0" : "0");
}

void check_subject(const theory::Subject& subject, const VerifyOptions& options,
                   const Resources& resources, Verification& verification) {
  const bool large = subject.network.parts() > options.unasked_parts;
  for (const auto& planned : theory::plan_claims(options.claims, !subject.patterns.empty())) {
    std::array<std::string, 2> reasons;
    const std::array<bool, 2> applies = planned.applies(subject, &reasons);
    const bool either = applies[0] || applies[1];
    if (either && large && !planned.named && planned.claim.scope == theory::Scope::states) {
      verification.skipped.push_back(planned.claim.id);
      continue;
    }
    const bool census_fits = !options.project && planned.rule.mode == Mode::parallel &&
                             planned.rule.anti == options.claims.anti;
    const Census* const census = census_fits ? options.parallel_census : nullptr;
    const theory::Outcome outcome =
        either ? planned.check(subject, resources, census) : theory::Outcome{};
    ClaimResult& result = verification.claims.emplace_back(planned.blank_result());
    result.checked = outcome.checked;
    for (const theory::Form form : theory::both_forms) {
      Finding& finding = theory::finding_of(result, form);
      finding.reason = reasons[form];
      finding.applicable = applies[form] ? 1 : 0;
      if (!applies[form] || !outcome.failures[form]) continue;
      finding.failures = 1;
      finding.counterexample = theory::recheck(subject, planned.rule, *outcome.failures[form]);
    }
  }
}

}  // namespace

bool Verification::refuted() const {
  return std::ranges::any_of(claims, [](const ClaimResult& claim) {
    return claim.published.failures > 0 || claim.corrected.failures > 0;
  });
}

std::vector<std::string> parse_claim_ids(std::string_view text) { return split_at_commas(text); }

std::vector<Interval> parse_lengths(std::string_view text) {
  std::vector<Interval> lengths;
  for (const std::string& item : split_at_commas(text)) {
    lengths.push_back(parse_interval(item, "each of --lengths"));
  }
  return lengths;
}

std::string format_lengths(const std::vector<Interval>& lengths) {
  std::string text;
  for (const Interval& allowed : lengths)
    text += (text.empty() ? "" : ",") + format_interval(allowed);
  return text;
}

Verification verify(const Network& network, const VerifyOptions& options,
                    const Resources& resources) {
  check_indexable(network.neurons(), network.alphabet());
  const theory::Subject subject{options.project ? project(network, *options.project) : network};
  Verification verification{network_in_words(subject.network)};
  if (options.project) {
    verification.notes.push_back(
        fmt::format("the verdicts are for the nearest {} weights", to_name(*options.project)));
  }
  for (std::size_t k = 0; k < names_of(Structure{}).size(); ++k) {
    if (auto miss = near_miss(subject.network, static_cast<Structure>(k))) {
      verification.notes.push_back(std::move(*miss));
    }
  }
  check_subject(subject, options, resources, verification);
  return verification;
}

Verification verify_patterns(const Matrix& patterns, Alphabet alphabet, const ClaimOptions& options,
                             const Resources& resources) {
  check_indexable(patterns.columns(), alphabet);
  const std::vector<State> states = to_patterns(patterns, alphabet);
  const theory::Subject subject{learn(states, {.alphabet = alphabet}, resources), states};
  Verification verification{fmt::format("{} of {}", counted(states.size(), "pattern"),
                                        counted_neurons(patterns.columns(), alphabet))};
  check_subject(subject, {.claims = options}, resources, verification);
  return verification;
}

}  // namespace hopcube
