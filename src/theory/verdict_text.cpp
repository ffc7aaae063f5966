// A verification for the terminal.
#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "hopcube/io/text.hpp"
#include "hopcube/io/write.hpp"
#include "hopcube/theory/verify.hpp"

#include "theory/catalog.hpp"

namespace hopcube {
namespace {

constexpr std::size_t most_states_shown = 64;

bool was_checked(const ClaimResult& claim) {
  return claim.published.applicable + claim.corrected.applicable > 0;
}

std::string verdict_in_words(const Finding& finding, bool many) {
  if (finding.applicable == 0) return "-";
  if (!many) return finding.failures == 0 ? "holds" : "FAILS";
  if (finding.failures == 0) return "holds in " + with_commas(finding.applicable);
  return fmt::format("FAILS in {} of {}", with_commas(finding.failures),
                     with_commas(finding.applicable));
}

std::string coverage_in_words(const Coverage& checked) {
  if (checked.states == 0) return "the weights";
  std::string words = counted(checked.states, "state");
  if (checked.cycles > 0) words += ", " + counted(checked.cycles, "cycle");
  if (checked.tied_cycles > 0) words += fmt::format(" ({} tied)", with_commas(checked.tied_cycles));
  return words;
}

void write_verdicts(Output& output, const Verification& verification) {
  const bool many = verification.searched;
  std::vector<std::vector<std::string>> rows{
      {"claim", "published", "corrected", "checked", "under"}};
  if (std::ranges::all_of(verification.claims, &ClaimResult::is_conjecture)) {
    rows[0] = {"conjecture", "as given", "without ties", "checked", "under"};
  }
  for (const ClaimResult& claim : verification.claims) {
    if (!was_checked(claim)) continue;
    rows.push_back({claim.id, verdict_in_words(claim.published, many),
                    verdict_in_words(claim.corrected, many), coverage_in_words(claim.checked),
                    claim.rule.empty() ? "-" : claim.rule});
  }
  if (rows.size() == 1) return output.write("No claim was checked.\n");
  // Ids read best from the left.
  const auto id_width = [](const auto& row) { return row[0].size(); };
  const std::size_t width = id_width(std::ranges::max(rows, {}, id_width));
  for (auto& row : rows) row[0].resize(width, ' ');
  output.write(format_columns(rows, true));
}

/// Each reason once, with the claims that it rules out.
void write_reasons(Output& output, const Verification& verification) {
  std::vector<std::pair<std::string, std::vector<std::string>>> groups;
  const auto add = [&](const Finding& finding, std::string label) {
    if (finding.applicable > 0 || finding.statement.empty()) return;
    auto group = std::ranges::find_if(groups, [&](auto& g) { return g.first == finding.reason; });
    if (group == groups.end()) group = groups.insert(group, {finding.reason, {}});
    group->second.push_back(std::move(label));
  };
  for (const ClaimResult& claim : verification.claims) {
    const bool alike =
        claim.published.reason == claim.corrected.reason || claim.published.statement.empty();
    if (!alike) add(claim.published, claim.id + " as published");
    add(claim.corrected, alike ? claim.id : claim.id + " as corrected");
  }
  if (!groups.empty()) output.write("\nNot applicable:\n");
  for (const auto& [reason, ids] : groups) {
    output.print("  {}\n    {}\n", fmt::join(ids, ", "), reason);
  }
}

/// Weights are given in full, so that they can be typed in again.
enum class Digits { all, few };

std::string vector_in_words(const Network& network, std::span<const Gaussian> values,
                            Digits digits = Digits::all) {
  const auto spell = [&](const auto&... number) {
    return digits == Digits::all ? to_string(number...) : to_short_string(number...);
  };
  std::vector<std::string> cells;
  for (const Gaussian& value : values) {
    cells.push_back(network.alphabet() == Alphabet::complex
                        ? spell(value, network.denominator())
                        : spell(Rational{value.re, network.denominator()}));
  }
  return fmt::format("[{}]", fmt::join(cells, " "));
}

void write_network(Output& output, std::string_view name, const Network& network) {
  std::vector<Gaussian> thresholds;
  for (std::size_t i = 0; i < network.neurons(); ++i) {
    output.print("  {:{}} {}\n", i == 0 ? name : "", name.size(),
                 vector_in_words(network, {&network.weight(i, 0), network.neurons()}));
    thresholds.push_back(network.threshold(i));
  }
  if (network.has_threshold()) output.print("  T = {}\n", vector_in_words(network, thresholds));
}

std::vector<std::string> witness_row(const Network& network, const WitnessState& at) {
  const bool complex = network.alphabet() == Alphabet::complex;
  std::vector<std::string> ties;
  for (const std::size_t part : at.ties) {
    ties.push_back(complex ? (part % 2 == 0 ? "Re " : "Im ") + printable(network.name(part / 2))
                           : printable(network.name(part)));
  }
  std::string remark = ties.empty() ? "-" : fmt::format("{}", fmt::join(ties, ", "));
  if (at.neuron)
    remark += fmt::format("; then neuron {} moves", printable(network.name(*at.neuron)));
  return {"", format_state(at.state, network.alphabet()),
          vector_in_words(network, at.field, Digits::few), to_short_string(at.energy), remark};
}

void write_counterexample(Output& output, const Counterexample& found, bool with_network) {
  output.print("  Counterexample, rechecked by the plain reference: {}.\n", found.what);
  for (const State& pattern : found.patterns) {
    if (with_network) output.print("  X = {}\n", format_state(pattern, found.network.alphabet()));
  }
  if (with_network && found.patterns.empty()) write_network(output, "M =", found.network);
  if (found.derived && found.derived->neurons() <= 8)
    write_network(output, "derived =", *found.derived);
  std::vector<std::vector<std::string>> rows{{"  ", "state", "field", "E_S", "ties at"}};
  for (const WitnessState& at :
       std::span(found.states).first(std::min(found.states.size(), most_states_shown))) {
    rows.push_back(witness_row(found.shown(), at));
  }
  if (rows.size() > 1) output.write(format_columns(rows, true));
  if (found.states.size() > most_states_shown) {
    output.print("    and {} more, which --json lists\n", found.states.size() - most_states_shown);
  }
  if (!found.replay.empty()) output.print("  Replay: {}\n", printable(found.replay));
}

/// Whether the two forms fail on the same states of the same network.
bool share_counterexample(const ClaimResult& claim) {
  const auto& first = claim.published.counterexample;
  const auto& second = claim.corrected.counterexample;
  return first && second && first->what == second->what && first->replay == second->replay &&
         std::ranges::equal(first->states, second->states, [](const auto& a, const auto& b) {
           return a.state == b.state && a.field == b.field;
         });
}

void write_failures(Output& output, const ClaimResult& claim, bool with_network) {
  const auto write = [&](const Finding& finding, std::string_view form) {
    if (!finding.counterexample) return;
    output.print("\n{} fails{} ({})\n  Claim: {}.\n", claim.id, form, claim.source,
                 finding.statement);
    if (&finding == &claim.corrected && share_counterexample(claim)) {
      return output.write("  The same counterexample.\n");
    }
    write_counterexample(output, *finding.counterexample, with_network);
  };
  if (claim.published.statement == claim.corrected.statement) return write(claim.published, "");
  write(claim.published, claim.is_conjecture ? "" : " as published");
  if (claim.published.counterexample && !claim.corrected.counterexample) {
    output.print("  {}: {}.\n", claim.is_conjecture ? "What holds" : "Corrected",
                 claim.corrected.statement);
  }
  write(claim.corrected, claim.is_conjecture ? " without ties too" : " as corrected");
}

}  // namespace

void write_text(Output& output, const Verification& verification) {
  output.print("{}\n\n", verification.subject);
  write_verdicts(output, verification);
  for (const ClaimResult& claim : verification.claims) {
    write_failures(output, claim, verification.searched);
  }
  write_reasons(output, verification);
  if (!verification.skipped.empty()) {
    output.print("\nSkipped at this size; --claim ID or --claim all checks them:\n  {}\n",
                 fmt::join(verification.skipped, ", "));
  }
  for (const std::string& note : verification.notes) output.print("\nNote: {}.\n", note);
}

void write_claim_list(Output& output) {
  for (const theory::Claim& claim : theory::catalog()) {
    const std::string& published = claim.statements[theory::published].text;
    const std::string& corrected = claim.statements[theory::corrected].text;
    output.print("{} ({})\n", claim.id, claim.source);
    if (!published.empty()) output.print("  published: {}\n", published);
    if (corrected != published) output.print("  corrected: {}\n", corrected);
  }
}

}  // namespace hopcube
