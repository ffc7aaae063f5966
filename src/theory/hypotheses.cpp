#include "theory/hypotheses.hpp"

namespace hopcube::theory {
namespace {

std::string entry_is(const Network& network, std::size_t row, std::size_t column,
                     bool in_full = false) {
  const Gaussian& weight = network.weight(row, column);
  return fmt::format("M({},{}) is {}", row + 1, column + 1,
                     in_full ? to_string(weight, network.denominator())
                             : to_short_string(weight, network.denominator()));
}

std::string violation(const Network& network, Structure structure) {
  const auto [i, j] = *first_violation(network, structure);
  const bool toeplitz = structure == Structure::toeplitz;
  const Entry other = toeplitz ? Entry{i - 1, j - 1} : Entry{j, i};
  const Gaussian& model = network.weight(other.row, other.column);
  // The cause may lie in the last digits.
  const bool in_full =
      to_short_string(network.weight(i, j), network.denominator()) ==
      to_short_string(toeplitz ? model : mirrored(model, structure), network.denominator());
  std::string text =
      fmt::format("M is not {}: {}", to_name(structure), entry_is(network, i, j, in_full));
  if (i == j && !toeplitz) return text;
  return text + " and " + entry_is(network, other.row, other.column, in_full);
}

bool has_structure(const Subject& subject, Structure structure, std::string* why) {
  return !first_violation(subject.network, structure) ||
         unmet(why, [&] { return violation(subject.network, structure); });
}

bool diagonal_avoids(const Network& network, int sign, std::string* why) {
  for (std::size_t i = 0; i < network.neurons(); ++i) {
    if (network.weight(i, i).re.sign() != sign) continue;
    return unmet(why, [&] {
      return fmt::format("the diagonal must be {} 0, but {}",
                         sign < 0 ? ">=" : "<=", entry_is(network, i, i));
    });
  }
  return true;
}

}  // namespace

std::optional<unsigned> quarter_turns(const Network& network, bool braided) {
  for (unsigned turns = braided ? 1 : 0; turns < 4; turns += braided ? 2 : 1) {
    if (!first_violation(network, by_quarter_turns[turns])) return turns;
  }
  return std::nullopt;
}

bool hermitian(const Subject& subject, std::string* why) {
  return has_structure(subject, Structure::hermitian, why);
}

bool skew_hermitian(const Subject& subject, std::string* why) {
  return has_structure(subject, Structure::skew_hermitian, why);
}

bool braided(const Subject& subject, std::string* why) {
  if (subject.network.alphabet() != Alphabet::complex) {
    return unmet(why, [] { return "the states must be complex"; });
  }
  return quarter_turns(subject.network, true) || unmet(why, [&] {
           return violation(subject.network, Structure::braided_hermitian) + "; " +
                  violation(subject.network, Structure::braided_skew_hermitian);
         });
}

bool toeplitz(const Subject& subject, std::string* why) {
  return has_structure(subject, Structure::toeplitz, why);
}

bool turned_hermitian(const Subject& subject, std::string* why) {
  return quarter_turns(subject.network) || unmet(why, [&] {
           return violation(subject.network, Structure::hermitian) +
                  "; nor is it skew-hermitian or braided";
         });
}

bool no_threshold(const Subject& subject, std::string* why) {
  const Network& network = subject.network;
  for (std::size_t i = 0; i < network.neurons(); ++i) {
    if (network.threshold(i).is_zero()) continue;
    return unmet(why, [&] {
      return fmt::format("T must be 0, but T({}) is {}", i + 1,
                         to_short_string(network.threshold(i), network.denominator()));
    });
  }
  return true;
}

bool nonnegative_diagonal(const Subject& subject, std::string* why) {
  return diagonal_avoids(subject.network, -1, why);
}

bool nonpositive_diagonal(const Subject& subject, std::string* why) {
  return diagonal_avoids(subject.network, 1, why);
}

bool bipolar(const Subject& subject, std::string* why) {
  return subject.network.alphabet() != Alphabet::binary ||
         unmet(why, [] { return "the states must be complex or real, not binary"; });
}

}  // namespace hopcube::theory
