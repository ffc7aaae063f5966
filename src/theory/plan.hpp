// From the user's options to claims and their rules, and from a witness to a counterexample.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "hopcube/theory/verify.hpp"

#include "theory/claim.hpp"

namespace hopcube::theory {

struct PlannedClaim {
  Claim claim;
  Rule rule;
  /// Whether the user asked for it.
  bool named = false;
  /// Why it is not to be checked; empty if it is.
  std::string set_aside{};

  /// Whether each form applies. If `why` is not null, it gets the reason for each that does not.
  std::array<bool, 2> applies(const Subject& subject,
                              std::array<std::string, 2>* why = nullptr) const;

  Outcome check(const Subject& subject, const Resources& resources,
                const Census* census = nullptr) const {
    return claim.check({subject.network, subject.patterns, rule, resources, census});
  }

  /// The result before any network is counted.
  ClaimResult blank_result() const;
};

/// The claims for networks or, if `patterns`, for sets of patterns.
std::vector<PlannedClaim> plan_claims(const ClaimOptions& options, bool patterns);

/// Has the plain reference follow the witness's path and confirm the failure. Throws
/// `std::logic_error` if it cannot, since that is a fault in hopcube.
Counterexample recheck(const Subject& subject, const Rule& rule, const Witness& witness);

inline Finding& finding_of(ClaimResult& result, Form form) {
  return form == published ? result.published : result.corrected;
}

}  // namespace hopcube::theory
