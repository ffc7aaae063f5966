#include "hopcube/reference/dynamics.hpp"

#include <utility>

namespace hopcube::reference {
namespace {

Gaussian field_at(const Network& network, const std::vector<Gaussian>& s, std::size_t neuron) {
  Gaussian h = -network.threshold(neuron);
  for (std::size_t j = 0; j < s.size(); ++j) h = h + network.weight(neuron, j) * s[j];
  return h;
}

void update_part(const Rule& rule, const Integer& h, std::size_t part, Step& step) {
  int sign = h.sign();
  if (sign == 0) {
    step.tied = true;
    if (rule.ties == Ties::keep) return;
    sign = rule.ties == Ties::plus ? 1 : -1;
  }
  step.next[part] = (rule.anti ? -sign : sign) == 1;
}

}  // namespace

std::vector<Gaussian> values(const Network& network, const State& state) {
  const auto value = [&](std::size_t part) { return part_value(network.alphabet(), state[part]); };
  std::vector<Gaussian> s;
  for (std::size_t i = 0; i < network.neurons(); ++i) {
    s.push_back(network.alphabet() == Alphabet::complex ? Gaussian{value(2 * i), value(2 * i + 1)}
                                                        : Gaussian{value(i), 0});
  }
  return s;
}

std::vector<Gaussian> field(const Network& network, const State& state) {
  const std::vector<Gaussian> s = values(network, state);
  std::vector<Gaussian> h;
  for (std::size_t i = 0; i < s.size(); ++i) h.push_back(field_at(network, s, i));
  return h;
}

Rational energy(const Network& network, const State& state) {
  const std::vector<Gaussian> s = values(network, state);
  Integer form = 0;
  for (std::size_t i = 0; i < s.size(); ++i) {
    form += (conj(s[i]) * (field_at(network, s, i) - network.threshold(i))).re;
  }
  return {-form, network.denominator()};
}

Step update(const Network& network, const Rule& rule, const State& state, const Block& block) {
  const std::vector<Gaussian> s = values(network, state);
  Step result{state};
  for (const std::size_t i : block) {
    const Gaussian h = field_at(network, s, i);
    if (network.alphabet() == Alphabet::complex) {
      update_part(rule, h.re, 2 * i, result);
      update_part(rule, h.im, 2 * i + 1, result);
    } else {
      update_part(rule, h.re, i, result);
    }
  }
  return result;
}

Step step(const Network& network, const Rule& rule, const State& state) {
  Step sweep{state};
  for (const Block& block : rule.blocks(network.neurons())) {
    Step updated = update(network, rule, sweep.next, block);
    sweep = {std::move(updated.next), sweep.tied || updated.tied};
  }
  return sweep;
}

}  // namespace hopcube::reference
