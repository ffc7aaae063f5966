#include "theory/plan.hpp"

#include <algorithm>

#include "hopcube/model/refusal.hpp"

#include "theory/catalog.hpp"

namespace hopcube::theory {
namespace {

Rule rule_for(const Claim& claim, const ClaimOptions& options) {
  if (claim.follows_user) {
    return {options.mode.value_or(Mode::parallel), options.ties, options.anti, options.order};
  }
  return {claim.mode.value_or(Mode::parallel), options.ties, claim.anti.value_or(options.anti)};
}

/// Why the user's choice of a mode or a rule leaves the claim out; empty if it does not.
std::string conflict(const Claim& claim, const ClaimOptions& options) {
  if (!claim.mode || (!options.mode && !options.anti)) return {};
  if (claim.anti != options.anti) {
    return options.anti ? "it is about sign(h), and --anti was chosen"
                        : "it is about -sign(h), and --anti was not chosen";
  }
  if (options.mode && (claim.mode == Mode::parallel) != (options.mode == Mode::parallel)) {
    return fmt::format("it is about {} updates, and --mode {} was chosen",
                       claim.mode == Mode::parallel ? "parallel" : "serial",
                       to_name(*options.mode));
  }
  return {};
}

void check_options(const ClaimOptions& options, bool conjectures) {
  std::vector<std::string_view> ids{"all"};
  for (const Claim& claim : catalog()) ids.emplace_back(claim.id);
  for (const std::string& id : options.ids) find_name(ids, id, "--claim");
  if (conjectures && options.mode == Mode::async) {
    throw Refusal("--lengths and --max-transient need --mode parallel or serial");
  }
  if (!options.order.empty() && options.mode != Mode::serial) {
    throw Refusal("an update order needs --mode serial");
  }
  for (const Interval& allowed : options.lengths) {
    if (allowed.low < 1) throw Refusal("a cycle's length is at least 1, not {}", allowed.low);
  }
}

std::string rule_in_words(const Claim& claim, const Rule& rule) {
  if (!claim.anti && !claim.follows_user && claim.scope != Scope::states) return {};
  const std::string words = describe(rule);
  const std::string signs = words.substr(words.find(", ") + 2);
  if (claim.mode == Mode::async) return "serial in every order, " + signs;
  return claim.mode || claim.follows_user ? words : signs;
}

}  // namespace

std::array<bool, 2> PlannedClaim::applies(const Subject& subject,
                                          std::array<std::string, 2>* why) const {
  std::string reason = set_aside;
  const bool common =
      set_aside.empty() && std::ranges::all_of(claim.hypotheses, [&](Hypothesis meets) {
        return meets(subject, why != nullptr ? &reason : nullptr);
      });
  std::array<bool, 2> forms{};
  for (const Form form : both_forms) {
    const auto& [text, also] = claim.statements[form];
    std::string* const own_reason = why != nullptr ? &(*why)[form] : nullptr;
    if (why != nullptr) *own_reason = text.empty() ? "the papers do not state it" : reason;
    forms[form] = common && !text.empty() && (also == nullptr || also(subject, own_reason));
  }
  return forms;
}

ClaimResult PlannedClaim::blank_result() const {
  return {claim.id,
          claim.source,
          rule_in_words(claim, rule),
          {claim.statements[published].text},
          {claim.statements[corrected].text},
          {},
          claim.follows_user};
}

std::vector<PlannedClaim> plan_claims(const ClaimOptions& options, bool patterns) {
  const bool conjectures = !options.lengths.empty() || options.max_transient;
  check_options(options, conjectures);
  const auto asked = [&](std::string_view id) { return std::ranges::count(options.ids, id) > 0; };
  std::vector<PlannedClaim> plan;
  const auto add = [&](const Claim& claim, bool named, std::string set_aside = {}) {
    plan.push_back({claim, rule_for(claim, options), named, std::move(set_aside)});
  };
  for (const Claim& claim : catalog()) {
    const bool needs_patterns = claim.scope == Scope::patterns;
    if (asked(claim.id) || (asked("all") && needs_patterns == patterns)) {
      add(claim, true, needs_patterns && !patterns ? "it is about patterns; give --patterns" : "");
    } else if (options.ids.empty() && !conjectures && needs_patterns == patterns &&
               !claim.only_if_named) {
      add(claim, false, conflict(claim, options));
    }
  }
  if (!options.lengths.empty()) add(conjectured_lengths(options.lengths), true);
  if (options.max_transient) add(conjectured_transient(*options.max_transient), true);
  return plan;
}

}  // namespace hopcube::theory
