#include "hopcube/theory/search.hpp"

#include <algorithm>

#include "hopcube/io/text.hpp"
#include "hopcube/model/refusal.hpp"
#include "hopcube/runtime/parallel.hpp"

#include "theory/members.hpp"
#include "theory/plan.hpp"
#include "theory/shrink.hpp"

namespace hopcube {
namespace theory {
namespace {

/// Whether a claim would apply to any weights at all, so that no family is about it.
bool is_universal(const PlannedClaim& planned) {
  const Matrix unstructured(2, 2, {{1, 2}, {3, 5}, {7, 11}, {13, 17}});
  return planned.applies({Network(unstructured)})[corrected];
}

/// The claims that are named, or else those whose shared hypotheses the family meets by design.
std::vector<PlannedClaim> plan_search(const SearchOptions& options, const Members& members) {
  std::vector<PlannedClaim> plan = plan_claims(options.claims, options.patterns);
  if (options.patterns) return plan;
  const Subject generic = members.generic();
  std::erase_if(plan, [&](const PlannedClaim& planned) {
    const auto met = [&](Hypothesis meets) { return meets(generic, nullptr); };
    return !planned.named &&
           !(planned.set_aside.empty() && std::ranges::all_of(planned.claim.hypotheses, met));
  });
  const auto incidental = [](const PlannedClaim& c) { return !c.named && is_universal(c); };
  if (!std::ranges::all_of(plan, incidental)) std::erase_if(plan, incidental);
  return plan;
}

void add_to(Coverage& total, const Coverage& more) {
  total.states += more.states;
  total.cycles += more.cycles;
  total.tied_cycles += more.tied_cycles;
}

void keep_least(FormTally& tally, const RankedFailure& failure) {
  if (!tally.least || failure < *tally.least) tally.least = failure;
}

/// Whether the user would rather see any other counterexample.
bool is_shunned(const Subject& subject, const SearchOptions& options) {
  if (!options.nonzero || options.patterns) return false;
  const std::size_t n = subject.network.neurons();
  return std::ranges::all_of(std::span(&subject.network.weight(0, 0), n * n), &Gaussian::is_zero);
}

void count_member(const PlannedClaim& planned, const Subject& subject, std::uint64_t index,
                  const SearchOptions& options, const Resources& resources, ClaimTally& tally) {
  const std::array<bool, 2> applies = planned.applies(subject);
  if (!applies[published] && !applies[corrected]) return;
  const Outcome outcome = planned.check(subject, resources);
  add_to(tally.checked, outcome.checked);
  for (const Form form : both_forms) {
    if (!applies[form]) continue;
    FormTally& counts = tally.forms[form];
    ++counts.applicable;
    if (!outcome.failures[form]) continue;
    ++counts.failures;
    if (counts.least && counts.least->neurons < subject.network.neurons()) continue;
    RankedFailure failure = rank(subject.network, index);
    if (is_shunned(subject, options)) failure.neurons += options.neurons.high;
    keep_least(counts, failure);
  }
}

Counterexample counterexample_from(Subject subject, const PlannedClaim& planned, Form form,
                                   const SearchOptions& options, const Resources& resources) {
  const auto fails = [&](const Subject& candidate) {
    return planned.applies(candidate)[form] && planned.check(candidate, resources).failures[form];
  };
  if (!fails(subject)) throw Refusal("these partial results are of another search");
  const auto still_fails = [&, neurons = subject.network.neurons(),
                            shunned = is_shunned(subject, options)](const Subject& candidate) {
    // An order names the neurons, so none can be dropped under one.
    if (!planned.rule.order.empty() && candidate.network.neurons() != neurons) return false;
    return (shunned || !is_shunned(candidate, options)) && fails(candidate);
  };
  if (options.shrink) {
    subject = shrink(std::move(subject), Pattern(options.ensemble), still_fails, resources);
  }
  return recheck(subject, planned.rule, *planned.check(subject, resources).failures[form]);
}

std::string search_in_words(const SearchOptions& options, std::uint64_t count) {
  const std::string members =
      options.patterns
          ? fmt::format("{} of {} patterns",
                        counted(count, options.exhaustive ? "list" : "orthogonal set"),
                        to_name(options.ensemble.alphabet))
          : fmt::format("{} of {}", counted(count, "network"), format_ensemble(options.ensemble));
  return fmt::format("{}, -n {}, {}", members, format_interval(options.neurons),
                     options.exhaustive ? "all there are" : fmt::format("seed {}", options.seed));
}

}  // namespace
}  // namespace theory

void SearchPartial::merge(const SearchPartial& other) {
  if (claims.empty()) claims.resize(other.claims.size());
  if (!other.claims.empty() && other.claims.size() != claims.size()) {
    throw Refusal("these partial results are of different searches");
  }
  networks += other.networks;
  for (std::size_t k = 0; k < other.claims.size(); ++k) {
    theory::add_to(claims[k].checked, other.claims[k].checked);
    for (const theory::Form form : theory::both_forms) {
      const FormTally& more = other.claims[k].forms[form];
      claims[k].forms[form].applicable += more.applicable;
      claims[k].forms[form].failures += more.failures;
      if (more.least) theory::keep_least(claims[k].forms[form], *more.least);
    }
  }
}

void choose_family(SearchOptions& options, std::string_view name) {
  options.patterns = name == "patterns";
  if (!options.patterns) options.ensemble.family = from_name<Family>(name, "--family");
}

std::uint64_t search_size(const SearchOptions& options) {
  theory::plan_claims(options.claims, options.patterns);
  return theory::Members(options).count();
}

SearchPartial search_range(const SearchOptions& options, std::uint64_t first, std::uint64_t last,
                           const Resources& resources) {
  const theory::Members members(options);
  if (first > last || last > members.count()) {
    throw Refusal("networks {} to {} are not among the {} of this search", first, last,
                  members.count());
  }
  const std::vector<theory::PlannedClaim> plan = theory::plan_search(options, members);

  // Threads take small networks in batches of about 2^16 states, and share each large one.
  const std::size_t parts = options.neurons.high * parts_per_neuron(options.ensemble.alphabet);
  const std::uint64_t batch = std::uint64_t{1} << (16 - std::clamp<std::size_t>(parts, 6, 16));
  Resources outer = resources;
  if (parts > 24) outer.threads = 1;
  const Resources inner{
      parts > 24 ? resources.threads : 1,
      std::max<std::uint64_t>(resources.memory_limit() / outer.thread_count(), 1)};

  const SearchPartial none{0, std::vector<ClaimTally>(plan.size())};
  std::vector<SearchPartial> by_worker(outer.thread_count(), none);
  parallel_for(outer, "checking networks", (last - first + batch - 1) / batch,
               [&](std::uint64_t task, std::size_t worker) {
                 SearchPartial done = none;
                 const std::uint64_t begin = first + task * batch;
                 done.networks = std::min(batch, last - begin);
                 for (std::uint64_t index = begin; index < begin + done.networks; ++index) {
                   const theory::Subject subject = members.at(index, inner);
                   for (std::size_t k = 0; k < plan.size(); ++k) {
                     theory::count_member(plan[k], subject, index, options, inner, done.claims[k]);
                   }
                 }
                 by_worker[worker].merge(done);
               });
  SearchPartial whole;
  for (const SearchPartial& part : by_worker) whole.merge(part);
  return whole;
}

Verification finish_search(const SearchOptions& options, const SearchPartial& whole,
                           const Resources& resources) {
  const theory::Members members(options);
  const std::vector<theory::PlannedClaim> plan = theory::plan_search(options, members);
  if (whole.networks != members.count() || whole.claims.size() != plan.size()) {
    throw Refusal("the partial results cover {} networks and {} claims, not {} and {}",
                  whole.networks, whole.claims.size(), members.count(), plan.size());
  }
  Verification verification{theory::search_in_words(options, whole.networks), true, whole.networks};
  for (std::size_t k = 0; k < plan.size(); ++k) {
    ClaimResult& result = verification.claims.emplace_back(plan[k].blank_result());
    result.checked = whole.claims[k].checked;
    std::array<std::string, 2> reasons;
    plan[k].applies(members.at(0, resources), &reasons);
    for (const theory::Form form : theory::both_forms) {
      const auto& [applicable, failures, least] = whole.claims[k].forms[form];
      Finding& finding = theory::finding_of(result, form);
      finding.applicable = applicable;
      finding.failures = failures;
      if (applicable == 0) finding.reason = reasons[form];
      if (!least) continue;
      finding.counterexample = theory::counterexample_from(
          members.at(least->index % members.count(), resources), plan[k], form, options, resources);
    }
  }
  verification.notes.emplace_back("a search is evidence, not proof, for networks that it left out");
  return verification;
}

Verification search(const SearchOptions& options, const Resources& resources) {
  return finish_search(options, search_range(options, 0, search_size(options), resources),
                       resources);
}

}  // namespace hopcube
