// Claims about the Hebbian weights of orthogonal patterns, real and complex.
#include "hopcube/reference/dynamics.hpp"
#include "hopcube/theory/store.hpp"

#include "theory/catalog.hpp"
#include "theory/evaluator.hpp"
#include "theory/hypotheses.hpp"

namespace hopcube::theory {
namespace {

Gaussian inner_product(const Network& network, const State& a, const State& b) {
  const std::vector<Gaussian> x = reference::values(network, a);
  const std::vector<Gaussian> y = reference::values(network, b);
  Gaussian sum;
  for (std::size_t i = 0; i < x.size(); ++i) sum = sum + conj(x[i]) * y[i];
  return sum;
}

bool orthogonal(const Subject& subject, std::string* why) {
  for (std::size_t k = 0; k < subject.patterns.size(); ++k) {
    for (std::size_t j = 0; j < k; ++j) {
      const Gaussian product =
          inner_product(subject.network, subject.patterns[j], subject.patterns[k]);
      if (product.is_zero()) continue;
      return unmet(why, [&] {
        return fmt::format("patterns {} and {} are not orthogonal: their product is {}", j + 1,
                           k + 1, to_string(product, 1));
      });
    }
  }
  return true;
}

bool fewer_patterns_than_neurons(const Subject& subject, std::string* why) {
  return subject.patterns.size() < subject.network.neurons() || unmet(why, [&] {
           return fmt::format("S must be below N, but S is {} and N is {}", subject.patterns.size(),
                              subject.network.neurons());
         });
}

Outcome check_hebbian(const Trial& trial) {
  const Alphabet alphabet = trial.network.alphabet();
  const Network memory = learn(trial.patterns, {.alphabet = alphabet, .anti = trial.rule.anti});
  const auto room = static_cast<int>(memory.neurons()) - static_cast<int>(trial.patterns.size());
  const int gain = (trial.rule.anti ? -room : room) * static_cast<int>(parts_per_neuron(alphabet));
  const auto breaks = [gain, rule = trial.rule](Form form, const auto& evaluator, StateIndex x) {
    const auto h = evaluator.field(x);
    for (std::size_t p = 0; form == corrected && p < h.parts; ++p) {
      if (h.values[p] != ((x >> p & 1) != 0 ? gain : -gain)) return true;
    }
    return h.signs.update(x, rule) != x;
  };
  const Evaluator<std::int64_t> evaluator(memory, Needs::fields);
  Outcome outcome{{.states = 2 * trial.patterns.size()}};
  const auto test = [&](Form form, StateIndex x) {
    if (outcome.failures[form] || !breaks(form, evaluator, x)) return;
    outcome.failures[form] = {
        form == published ? "this pattern is not held" : "the field of this pattern is another",
        {x, evaluator.field(x).signs.update(x, trial.rule)},
        false,
        [=](const Counterexample& seen) {
          return breaks(form, ReferenceEvaluator(seen.shown()), x);
        },
        memory};
  };
  for (const State& pattern : trial.patterns) {
    test(published, to_index(pattern));
    test(corrected, to_index(pattern));
    test(corrected, turned(to_index(pattern), pattern.size(), 2));
  }
  return outcome;
}

Outcome check_pattern_norm(const Trial& trial) {
  Outcome outcome{{.states = trial.patterns.size()}};
  for (const Form form : both_forms) {
    const Gaussian claimed{form == published ? 1 : trial.network.parts(), 0};
    for (const State& x : trial.patterns) {
      const Gaussian norm = inner_product(trial.network, x, x);
      if (norm == claimed || outcome.failures[form]) continue;
      outcome.failures[form] = {
          "X* X is " + norm.re.str(), {to_index(x)}, false, [=](const Counterexample& seen) {
            return inner_product(seen.network, x, x) != claimed;
          }};
    }
  }
  return outcome;
}

Claim hebbian_claim(bool anti) {
  const std::string_view stable = anti ? "anti-stable" : "stable";
  const std::string_view sign = anti ? "-" : "";
  return {
      .id = fmt::format("hebbian-{}", stable),
      .source = "Forms, sections II.E and III.H",
      .scope = Scope::patterns,
      .anti = anti,
      .hypotheses = {bipolar, orthogonal},
      .statements = {{{fmt::format("S orthogonal patterns are {} under W = {}sum(X X* - cI), where "
                                   "c is 1 (real) or 2 (complex)",
                                   stable, sign)},
                      {fmt::format("for S < N, W X = {}c(N - S) X, and X and -X are {}", sign,
                                   stable),
                       fewer_patterns_than_neurons}}},
      .check = check_hebbian};
}

}  // namespace

Claim hebbian_stable() { return hebbian_claim(false); }
Claim hebbian_anti_stable() { return hebbian_claim(true); }

Claim pattern_norm() {
  return {.id = "pattern-norm",
          .source = "Forms, sections II.E and III.H",
          .scope = Scope::patterns,
          .hypotheses = {bipolar},
          .statements = {{{"a pattern has X* X = 1"}, {"X* X = N (real) or 2N (complex)"}}},
          .check = check_pattern_norm};
}

}  // namespace hopcube::theory
