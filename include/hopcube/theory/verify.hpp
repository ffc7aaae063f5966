// Checks the papers' claims, or the user's own, on all states of one network.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hopcube/ensemble/family.hpp"
#include "hopcube/model/structure.hpp"
#include "hopcube/runtime/resources.hpp"
#include "hopcube/theory/verdict.hpp"

namespace hopcube {

struct Census;

/// Which claims to check. A claim that names a schedule or a rule is checked under its own.
struct ClaimOptions {
  /// Ids, or "all". With none, the conjectures below are checked or, if there are none of those,
  /// the claims that `mode` and `anti` leave.
  std::vector<std::string> ids{};
  /// Choosing a mode or the anti rule sets aside the claims about other modes and the other rule.
  std::optional<Mode> mode{};
  bool anti = false;
  Order order{};
  Ties ties = Ties::plus;
  /// A conjecture: every cycle has one of these lengths.
  std::vector<Interval> lengths{};
  /// A conjecture: no state is more steps than this from a cycle.
  std::optional<std::uint64_t> max_transient{};
};

/// Reads "anti-serial,dummy-node".
std::vector<std::string> parse_claim_ids(std::string_view text);

/// Reads "1,2,4..8".
std::vector<Interval> parse_lengths(std::string_view text);
std::string format_lengths(const std::vector<Interval>& lengths);

struct VerifyOptions {
  ClaimOptions claims{};
  /// Check the nearest weights with this structure in place of the given ones.
  std::optional<Structure> project{};
  /// Above this many parts, a claim that costs more than a census is checked only if it is named.
  std::size_t unasked_parts = 26;
  /// The network's census in parallel mode, under `claims.ties` and `claims.anti` and with all of
  /// its attractors, if the caller has it. It is then not taken again.
  const Census* parallel_census = nullptr;
};

/// Refuses an unknown claim, and a network whose states are too many to go through.
Verification verify(const Network& network, const VerifyOptions& options = {},
                    const Resources& resources = {});

/// The claims about storing patterns, which are the rows of `patterns`.
Verification verify_patterns(const Matrix& patterns, Alphabet alphabet,
                             const ClaimOptions& options = {}, const Resources& resources = {});

/// Every claim's id, source and two statements.
void write_claim_list(Output& output);

}  // namespace hopcube
