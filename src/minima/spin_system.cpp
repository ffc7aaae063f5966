#include "minima/spin_system.hpp"

#include <algorithm>

#include "hopcube/model/names.hpp"
#include "hopcube/model/refusal.hpp"

namespace hopcube::minima {
namespace {

SpinSystem zero_system(const Network& network) {
  const std::size_t n = network.parts();
  if (n > max_search_parts) {
    throw Refusal("{} {} neurons are too many for an exact search: the limit is {}",
                  network.neurons(), to_name(network.alphabet()),
                  max_search_parts / parts_per_neuron(network.alphabet()));
  }
  return {std::vector<Integer>(n * n), std::vector<Integer>(n),
          network.alphabet() == Alphabet::complex};
}

/// The spins joined to `seed`, which are taken out of `unseen`.
std::vector<std::size_t> connected_to(const SpinSystem& system, std::size_t seed, Spins& unseen) {
  std::vector<std::size_t> spins{seed};
  unseen.flip(seed);
  for (std::size_t k = 0; k < spins.size(); ++k) {
    for (std::size_t j = 0; j < system.size(); ++j) {
      if (unseen[j] && (system.weight(spins[k], j) != 0 || system.weight(j, spins[k]) != 0)) {
        unseen.flip(j);
        spins.push_back(j);
      }
    }
  }
  std::sort(spins.begin(), spins.end());
  return spins;
}

SpinSystem restricted(const SpinSystem& system, const std::vector<std::size_t>& spins) {
  SpinSystem part{{}, {}, system.paired};
  for (const std::size_t i : spins) {
    part.biases.push_back(system.biases[i]);
    for (const std::size_t j : spins) part.weights.push_back(system.weight(i, j));
    part.paired = part.paired && std::binary_search(spins.begin(), spins.end(), i ^ 1);
  }
  return part;
}

}  // namespace

std::size_t SpinSystem::symmetry() const {
  if (std::any_of(biases.begin(), biases.end(), [](const Integer& b) { return b != 0; })) return 1;
  return paired ? 4 : 2;
}

Integer SpinSystem::energy_step() const {
  // A flip changes the energy by twice a field, and a field by twice a weight.
  Integer divisor = 0;
  for (std::size_t i = 0; i < size(); ++i) {
    Integer field = biases[i];
    for (std::size_t j = 0; j < size(); ++j) {
      field += weight(i, j);
      if (j < i && divisor != 1 && divisor != 2) divisor = gcd(divisor, 2 * weight(i, j));
    }
    divisor = gcd(divisor, field);
  }
  return divisor == 0 ? 1 : 2 * abs(divisor);
}

SpinForm::SpinForm(const Network& network, bool maximize)
    : system(zero_system(network)), negated_(maximize), denominator_(network.denominator()) {
  const std::size_t n = system.size();
  // A binary value is (1 + s) / 2, and the form is multiplied by 4 to stay whole.
  const bool binary = network.alphabet() == Alphabet::binary;
  if (binary) denominator_ *= 4;
  for (std::size_t i = 0; i < n; ++i) {
    Integer bias = network.part_threshold(i) * (binary ? -4 : -2);
    constant_ += network.part_weight(i, i);
    if (binary) constant_ += bias;
    for (std::size_t j = 0; j < n; ++j) {
      const Integer weight = network.part_weight(i, j) + network.part_weight(j, i);
      if (j != i) system.weights[i * n + j] = maximize ? -weight : weight;
      if (!binary) continue;
      bias += weight;
      constant_ += network.part_weight(i, j);
    }
    system.biases[i] = maximize ? -bias : bias;
  }
}

Rational SpinForm::value(const Integer& energy) const {
  return {negated_ ? constant_ - energy : constant_ + energy, denominator_};
}

SpinSystem field_system(const Network& network) {
  SpinSystem system = zero_system(network);
  const std::size_t n = system.size();
  const bool binary = network.alphabet() == Alphabet::binary;
  for (std::size_t i = 0; i < n; ++i) {
    system.biases[i] = network.part_threshold(i) * (binary ? -2 : -1);
    for (std::size_t j = 0; j < n; ++j) {
      system.weights[i * n + j] = network.part_weight(i, j);
      if (binary) system.biases[i] += system.weight(i, j);
    }
  }
  return system;
}

Spins Component::embed(const Spins& state) const {
  Spins whole;
  state.for_each([&](std::size_t spin) { whole.flip(spins[spin]); });
  return whole;
}

std::vector<Component> components_of(const SpinSystem& system) {
  std::vector<Component> components;
  Spins unseen = Spins::first(system.size());
  for (std::size_t seed = 0; seed < system.size(); ++seed) {
    if (!unseen[seed]) continue;
    const std::vector<std::size_t> spins = connected_to(system, seed, unseen);
    components.push_back({spins, restricted(system, spins)});
  }
  return components;
}

}  // namespace hopcube::minima
