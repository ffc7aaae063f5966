// Algebraic identities. Both sides of a formula for a form are polynomials of degree two in the
// bits of the state, and such polynomials agree at every state if they agree at those with at most
// two bits set. So these checks cover all 2^n states by evaluating about n^2 / 2.
#include "hopcube/reference/dynamics.hpp"
#include "hopcube/theory/dummy_node.hpp"

#include "theory/catalog.hpp"
#include "theory/hypotheses.hpp"

namespace hopcube::theory {
namespace {

using Vector = std::vector<Gaussian>;

/// Whether a formula is right at the state x.
using Formula = std::function<bool(const State& state, const Vector& x)>;

Outcome check_formula(const Network& network, const Formula& formula) {
  Outcome outcome;
  const auto right_at = [formula](const Network& at, const State& state) {
    return formula(state, reference::values(at, state));
  };
  const auto confirm = [=](const Counterexample& seen) {
    return !right_at(seen.network, seen.states[0].state);
  };
  // Bit 0 stands for no part.
  for (std::size_t a = 0; a <= network.parts(); ++a) {
    for (std::size_t b = 0; b < std::max<std::size_t>(a, 1); ++b) {
      const StateIndex state = (StateIndex{1} << a | StateIndex{1} << b) >> 1;
      ++outcome.checked.states;
      if (right_at(network, to_state(state, network.parts()))) continue;
      outcome.failures.fill(Witness{"the two sides differ at this state", {state}, false, confirm});
      return outcome;
    }
  }
  return outcome;
}

/// x* A x, where A has the entries `entry(i, j)`.
template <class Entries>
Gaussian form_at(const Vector& x, Entries entry) {
  Gaussian sum;
  for (std::size_t i = 0; i < x.size(); ++i) {
    Gaussian row;
    for (std::size_t j = 0; j < x.size(); ++j) row = row + entry(i, j) * x[j];
    sum = sum + conj(x[i]) * row;
  }
  return sum;
}

Gaussian form_of(const Network& network, const Vector& x) {
  return form_at(x, [&](std::size_t i, std::size_t j) { return network.weight(i, j); });
}

/// |x_i|^2.
Gaussian neuron_norm(const Network& network) { return {parts_per_neuron(network.alphabet()), 0}; }

Outcome check_trace_identity(const Trial& trial) {
  return check_formula(trial.network, [&m = trial.network](const State&, const Vector& x) {
    // H = M + M* and M - M* are twice the Hermitian and the skew-Hermitian part.
    const auto h = [&](std::size_t i, std::size_t j) {
      return m.weight(i, j) + conj(m.weight(j, i));
    };
    Gaussian trace;
    for (std::size_t i = 0; i < x.size(); ++i) trace = trace + h(i, i);
    const Gaussian split = neuron_norm(m) * trace + form_at(x, [&](std::size_t i, std::size_t j) {
                             return i == j ? Gaussian{} : h(i, j);
                           });
    const Gaussian skew_form = Gaussian{2, 0} * form_of(m, x) - split;
    return split.im.is_zero() && skew_form.re.is_zero();
  });
}

Outcome check_toeplitz_form(const Trial& trial) {
  return check_formula(trial.network, [&m = trial.network](const State&, const Vector& x) {
    Gaussian sum = neuron_norm(m) * Gaussian{x.size(), 0} * m.weight(0, 0);
    for (std::size_t k = 1; k < x.size(); ++k) {
      Gaussian lag;
      for (std::size_t i = 0; i + k < x.size(); ++i) lag = lag + conj(x[i]) * x[i + k];
      sum = sum + m.weight(0, k) * lag + conj(m.weight(0, k) * lag);
    }
    return sum == form_of(m, x);
  });
}

Outcome check_dummy_energy(const Trial& trial) {
  const Network& network = trial.network;
  const Network extension = with_dummy_node(network, false);
  return check_formula(network, [&network, extension](State state, const Vector&) {
    const Rational original = reference::energy(network, state);
    state.resize(extension.parts(), true);
    const Gaussian offset =
        neuron_norm(network) * extension.weight(network.neurons(), network.neurons());
    const Gaussian form = form_of(extension, reference::values(extension, state));
    return original == Rational{offset.re - form.re, extension.denominator()};
  });
}

/// Tests `right(M(i,j), M(j,i))` on every entry.
template <class Right>
std::optional<Witness> first_wrong_entry(const Network& network, std::string_view wrong,
                                         Right right) {
  for (std::size_t i = 0; i < network.neurons(); ++i) {
    for (std::size_t j = 0; j < network.neurons(); ++j) {
      if (right(network.weight(i, j), network.weight(j, i))) continue;
      const auto text = [&](std::size_t row, std::size_t column) {
        return fmt::format("M({},{}) = {}", row + 1, column + 1,
                           to_string(network.weight(row, column), network.denominator()));
      };
      return Witness{fmt::format("{} and {} {}", text(i, j), text(j, i), wrong),
                     {},
                     false,
                     [=](const Counterexample& seen) {
                       return !right(seen.network.weight(i, j), seen.network.weight(j, i));
                     }};
    }
  }
  return std::nullopt;
}

Outcome check_braided_transpose(const Trial& trial) {
  const int sign = quarter_turns(trial.network, true) == 3 ? -1 : 1;
  const Gaussian unit{0, sign};
  const Gaussian to_hermitian{1, -sign};
  const auto transposed = [=](const Gaussian& a, const Gaussian& b) { return b == unit * conj(a); };
  const auto also_hermitian = [=](const Gaussian& a, const Gaussian& b) {
    return transposed(a, b) && b * to_hermitian == conj(a * to_hermitian);
  };
  return {.failures = {first_wrong_entry(trial.network, "break it", transposed),
                       first_wrong_entry(trial.network, "break it", also_hermitian)}};
}

Outcome check_polar_phases(const Trial& trial) {
  const auto phase_is_zero = [](const Gaussian& z) { return z.im.is_zero() && z.re.sign() >= 0; };
  const auto equal = [=](const Gaussian& a, const Gaussian& b) {
    return phase_is_zero(a * conj(b));
  };
  const auto opposite = [=](const Gaussian& a, const Gaussian& b) { return phase_is_zero(a * b); };
  return {.failures = {first_wrong_entry(trial.network, "have different phases", equal),
                       first_wrong_entry(trial.network, "do not have opposite phases", opposite)}};
}

/// A claim that needs no correction.
Claim identity(std::string id, std::string source, std::vector<Hypothesis> hypotheses,
               const std::string& text, Outcome (*check)(const Trial&)) {
  return {.id = std::move(id),
          .source = std::move(source),
          .scope = Scope::algebra,
          .hypotheses = std::move(hypotheses),
          .statements = {{{text}, {text}}},
          .check = check};
}

}  // namespace

Claim trace_identity() {
  return identity("trace-identity", "Forms, equations 2 and 3", {bipolar},
                  "the Hermitian part's form is real and is its trace times |x_i|^2 plus the terms "
                  "off the diagonal; the skew-Hermitian part's form is imaginary",
                  check_trace_identity);
}

Claim toeplitz_form() {
  return identity("toeplitz-form", "Forms, section IV", {bipolar, toeplitz, hermitian},
                  "M Hermitian and Toeplitz: x* M x follows from the first row and the "
                  "autocorrelations of x",
                  check_toeplitz_form);
}

Claim dummy_energy() {
  return identity("dummy-energy", "Forms, Theorems 3 and 6", {hermitian},
                  "with the dummy node at 1 (or 1+i), E_S is a pure form plus k (or 2k)",
                  check_dummy_energy);
}

Claim braided_transpose() {
  Claim claim = identity("braided-transpose", "Dynamics, Definitions 1 and 2", {braided},
                         "M = A ± iA^T has M^T = ±i conj(M)", check_braided_transpose);
  claim.statements[corrected].text += ", and M / (1 ± i) is Hermitian";
  return claim;
}

Claim polar_phases() {
  return {.id = "polar-phases",
          .source = "Dynamics, section 5",
          .scope = Scope::algebra,
          .only_if_named = true,
          .hypotheses = {hermitian},
          .statements = {{{"M = G exp(iP), G symmetric, P antisymmetric: M(i,j) and M(j,i) have "
                           "equal phases"},
                          {"they have opposite phases"}}},
          .check = check_polar_phases};
}

}  // namespace hopcube::theory
