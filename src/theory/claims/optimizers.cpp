// Claims about the optima of Re(x* M x - 2 x* T). The optima come from the value at every state:
// a search that prunes by local optimality would assume the claim.
#include <atomic>
#include <mutex>

#include "hopcube/theory/nearest.hpp"

#include "theory/catalog.hpp"
#include "theory/hypotheses.hpp"
#include "theory/scan.hpp"

namespace hopcube::theory {
namespace {

bool real_or_hermitian(const Subject& subject, std::string* why) {
  return subject.network.alphabet() == Alphabet::real || hermitian(subject, why);
}

/// C, the Hermitian part without its diagonal, and the same threshold.
Network off_diagonal_form(const Network& network) {
  const Matrix form = project(network, Structure::hermitian).weight_matrix();
  std::vector<Gaussian> entries(form.numerators().begin(), form.numerators().end());
  for (std::size_t i = 0; i < form.rows(); ++i) entries[i * form.rows() + i] = {};
  return Network({form.rows(), form.rows(), std::move(entries), form.denominator()},
                 network.threshold_matrix(), network.alphabet(), network.names());
}

/// The smallest state at which the form is least (under the anti rule) or greatest.
template <class Values>
StateIndex first_optimum(const Trial& trial, const Values& evaluator) {
  // The form is -E_S.
  const auto rank = [&](StateIndex state) {
    return std::pair(trial.rule.anti ? -evaluator.energy(state) : evaluator.energy(state), state);
  };
  auto best = rank(0);
  std::mutex merging;
  scan_pieces(trial.network, trial.resources, [&](StateIndex first, StateIndex last, Breaches&) {
    auto best_here = rank(first);
    while (++first < last) best_here = std::min(best_here, rank(first));
    const std::lock_guard lock(merging);
    best = std::min(best, best_here);
  });
  return best.second;
}

template <class Values>
Outcome check_optima_of(const Trial& trial, const Values& values) {
  const auto some_fixed = std::make_shared<std::atomic<bool>>(false);
  const auto test = [some_fixed, rule = trial.rule, optimum = first_optimum(trial, values)](
                        const auto& evaluator, StateIndex state, Breaches& breaches) {
    if (evaluator.energy(state) != evaluator.energy(optimum)) return;
    const Signs signs = evaluator.field(state).signs;
    const StateIndex next = signs.update(state, rule);
    if (next != state) breaches.add(published, {state, next});
    if (((next ^ state) & ~signs.tied) != 0) breaches.add(corrected, {state, next});
    if (next == state && !*some_fixed) *some_fixed = true;
  };
  Outcome outcome = scan_states(
      trial, values,
      {"the first state is an optimum, and the signs of its field under C give the second",
       "the first state is an optimum, and a part with no tie has the wrong sign under C"},
      test);
  if (!*some_fixed && !outcome.failures[corrected]) {
    outcome.failures[corrected] = outcome.failures[published];
    outcome.failures[corrected]->what += "; no optimum does better";
  }
  return outcome;
}

Outcome check_optima(const Trial& trial) {
  const Network form = off_diagonal_form(trial.network);
  Outcome outcome = with_evaluator(form, Needs::energy, [&](const auto& values) {
    return check_optima_of({form, trial.patterns, trial.rule, trial.resources}, values);
  });
  for (std::optional<Witness>& failure : outcome.failures) {
    if (failure) failure->derived = form;
  }
  return outcome;
}

Claim optimizer_claim(std::string id, std::string source, bool minimize) {
  const std::string_view optimizer = minimize ? "minimiser" : "maximiser";
  return {
      .id = std::move(id),
      .source = std::move(source),
      .scope = Scope::states,
      .anti = minimize,
      .hypotheses = {bipolar, real_or_hermitian},
      .statements = {{{fmt::format("every {} u of the form has u = {}sign(Cu - T), where C is M "
                                   "made Hermitian, with no diagonal",
                                   optimizer, minimize ? "-" : "")},
                      {fmt::format(
                          "every {} does at each part with no tie, and one does at all parts",
                          optimizer)}}},
      .check = check_optima};
}

}  // namespace

Claim minimizer_anti_stable() {
  return optimizer_claim("minimizer-anti-stable", "Forms, Theorems 1 and 4", true);
}

Claim maximizer_stable() {
  return optimizer_claim("maximizer-stable", "Forms, Remarks 1 and 2", false);
}

}  // namespace hopcube::theory
