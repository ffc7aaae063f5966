// A claim is two statements, their hypotheses, and one function that tests both on a network by
// going through its states. To add one, write it in a file under claims/ and list it in
// catalog.cpp.
//
// A check assumes nothing that a hypothesis grants: run on any other network, it reports what that
// network does.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "hopcube/runtime/resources.hpp"
#include "hopcube/space/census.hpp"
#include "hopcube/theory/verdict.hpp"

namespace hopcube::theory {

/// The two forms of a claim, as indices.
enum Form : std::size_t { published, corrected };
constexpr std::array<Form, 2> both_forms{published, corrected};

/// What claims are about: a network, or patterns and their Hebbian network.
struct Subject {
  Network network;
  std::vector<State> patterns{};
};

/// Whether a subject meets a hypothesis. If it does not and `why` is not null, says what breaks it.
using Hypothesis = bool (*)(const Subject& subject, std::string* why);

/// A failure as a check reports it, for the reference to repeat.
struct Witness {
  std::string what;
  /// Each follows from the one before by a step of the rule; in async mode, by one neuron's move.
  std::vector<StateIndex> path;
  bool cycle = false;
  /// Whether the statement is broken, judging only by what the reference computes.
  std::function<bool(const Counterexample&)> confirm;
  /// The network of the path, where it is not the subject's.
  std::optional<Network> derived{};
};

struct Outcome {
  Coverage checked{};
  /// By form.
  std::array<std::optional<Witness>, 2> failures{};
};

struct Trial {
  const Network& network;
  const std::vector<State>& patterns;
  const Rule& rule;
  const Resources& resources;
  /// The census under `rule`, if it has been taken.
  const Census* census = nullptr;
};

struct Statement {
  /// Empty for the published form of a claim that the papers do not make.
  std::string text;
  /// A hypothesis of this form alone.
  Hypothesis also = nullptr;
};

/// What a check goes through.
enum class Scope {
  cycles,    ///< a census
  states,    ///< arithmetic at every state, which costs several censuses
  algebra,   ///< the weights, or a few states
  patterns,  ///< the patterns
};

struct Claim {
  std::string id;
  std::string source;
  Scope scope;
  /// The schedule and the rule that the claim is about. Async stands for every serial order.
  std::optional<Mode> mode{};
  std::optional<bool> anti{};
  /// Whether it takes the user's schedule. One that names no rule always takes the user's.
  bool follows_user = false;
  /// For a slip of the pen, which would otherwise refute nearly every network.
  bool only_if_named = false;
  std::vector<Hypothesis> hypotheses{};
  /// By form.
  std::array<Statement, 2> statements;
  std::function<Outcome(const Trial&)> check;
};

}  // namespace hopcube::theory
