// The hypotheses that several claims share. Each is a `Hypothesis`.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

#include <fmt/core.h>

#include "hopcube/model/structure.hpp"

#include "theory/claim.hpp"

namespace hopcube::theory {

/// Ends a hypothesis that is not met. `reason` runs only if someone asks why.
template <class Reason>
bool unmet(std::string* why, Reason reason) {
  if (why != nullptr) *why = reason();
  return false;
}

/// The structures with M* = M / w, in the order of w = 1, i, -1, -i.
constexpr std::array<Structure, 4> by_quarter_turns{
    Structure::hermitian, Structure::braided_hermitian, Structure::skew_hermitian,
    Structure::braided_skew_hermitian};

/// The first k with M* = M / i^k, among the odd ones if `braided`.
std::optional<unsigned> quarter_turns(const Network& network, bool braided = false);

bool hermitian(const Subject& subject, std::string* why);
bool skew_hermitian(const Subject& subject, std::string* why);
/// Either form, over complex states.
bool braided(const Subject& subject, std::string* why);
bool toeplitz(const Subject& subject, std::string* why);
/// Any of `by_quarter_turns`.
bool turned_hermitian(const Subject& subject, std::string* why);

bool no_threshold(const Subject& subject, std::string* why);
bool nonnegative_diagonal(const Subject& subject, std::string* why);
bool nonpositive_diagonal(const Subject& subject, std::string* why);
/// Every part is +1 or -1.
bool bipolar(const Subject& subject, std::string* why);

}  // namespace hopcube::theory
