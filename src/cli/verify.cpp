#include <algorithm>

#include "hopcube/cluster/jobs.hpp"
#include "hopcube/model/refusal.hpp"

#include "cli/commands.hpp"
#include "cli/ensemble_options.hpp"
#include "cli/network_options.hpp"
#include "cli/options.hpp"
#include "cli/results.hpp"
#include "cli/split_options.hpp"

namespace hopcube::cli {
namespace {

class Verify : public Command {
 public:
  explicit Verify(FrontEnd& front_end)
      : Command(front_end, "verify", "Check the theorems on all states, of one network or of many",
                "hopcube verify examples/braided_hermitian_4.csv\n"
                "  hopcube verify --family skew-hermitian -n 1..3 --integers -2..2 --all") {
    using Text = const std::string&;
    add_network_options(*this, source_, false);
    option("--project", join_names(names_of(Structure{}), "|"),
           "Check the nearest weights with this structure",
           [this](Text value) { one_.project = from_name<Structure>(value, "--project"); });
    text("--patterns", "FILE", "Check the claims about storing these patterns", patterns_);

    option("--claim", "ID,...", "Check these claims, or all, each under its own schedule and rule",
           [this](Text value) { one_.claims.ids = parse_claim_ids(value); });
    flag("--list", "List the claims", list_);
    option("--lengths", "LIST", "Test a conjecture: every cycle has a length in, say, 1,2,4..8",
           [this](Text value) { one_.claims.lengths = parse_lengths(value); });
    number("--max-transient", "K", "Test a conjecture: every state is on a cycle by step K",
           one_.claims.max_transient);
    add_rule_options(*this, rule_);

    text("--family", "FAMILY",
         "Check many networks, by default with integer weights in -3..3: " +
             join_names(names_of(Family{}), ", ") + "; or sets of patterns: patterns",
         family_);
    add_family_options(*this, many_.ensemble, many_.neurons);
    number("--count", "K", "Seeded networks to check (default: 10000)", many_.count, 1);
    number("--seed", "S", "Their seed (default: 0)", many_.seed);
    flag("--all", "Check every network with parts in the range of --integers", many_.exhaustive);
    flag("--no-shrink", "Give the least failing network as it was found", no_shrink_);
    flag("--nonzero", "Give M = 0 as a counterexample only if there is no other", many_.nonzero);
    text("-o,--out", "DIR", "Save counterexamples here (default with --family: counterexamples)",
         result_.folder);
    split_.add_to(*this);

    add_resource_options(*this, resources_);
    flag("--json", "Write JSON", result_.json);
  }

  bool uses_ranks() const override { return given("--family"); }

  Exit run() override {
    if (list_) {
      write_result("-", write_claim_list);
      return Exit::done;
    }
    if (std::ranges::count(std::array{given("WEIGHTS"), given("--family"), given("--patterns")},
                           true) != 1) {
      throw Refusal("give one of WEIGHTS, --family and --patterns");
    }
    if (given("--mode")) one_.claims.mode = rule_.mode;
    one_.claims.anti = rule_.anti;
    one_.claims.order = rule_.order;
    one_.claims.ties = rule_.ties;
    if (!given("WEIGHTS")) refuse_any({"--threshold", "--threshold-array", "--project"}, "WEIGHTS");

    return given("--family") ? check_many() : result_.show(check_one(), one_.claims);
  }

 private:
  void refuse_any(std::initializer_list<const char*> names, std::string_view needed) const {
    for (const char* name : names) {
      if (given(name)) throw Refusal("{} applies only with {}", name, needed);
    }
  }

  Verification check_one() const {
    refuse_any({"-n", "--real-part", "--imag-part", "--magnitude", "--phase", "--integers",
                "--digits", "--diagonal", "--random-thresholds", "--threshold-bound", "--count",
                "--seed", "--all", "--no-shrink", "--nonzero", "--shard", "--checkpoint"},
               "--family");
    if (given("WEIGHTS")) return verify(read_network(source_), one_, resources_);
    return verify_patterns(read_table(patterns_, Shape::rows, source_.options).matrix,
                           source_.alphabet, one_.claims, resources_);
  }

  Exit check_many() {
    if (many_.exhaustive) refuse_any({"--count", "--seed"}, "seeded networks, not --all");
    choose_family(many_, family_);
    if (given("--digits") && !given("--integers")) many_.ensemble.integers.reset();
    many_.ensemble.alphabet = source_.alphabet;
    many_.claims = one_.claims;
    many_.shrink = !no_shrink_;
    const std::string shard_folder = result_.folder;
    if (result_.folder.empty() && !front_end().keeps_results()) {
      result_.folder = counterexample_folder;
    }
    if (!split_.wanted()) return result_.show(search(many_, resources_), many_.claims);
    SearchJob job(many_, SplitOptions::share(resources_));
    if (!split_.run(job, shard_folder, resources_)) return Exit::done;
    return result_.show(job.finish(), many_.claims);
  }

  NetworkSource source_;
  std::string patterns_;
  std::string family_;
  VerifyOptions one_;
  SearchOptions many_;
  Rule rule_;
  Resources resources_;
  SplitOptions split_;
  Presentation result_{*this};
  bool list_ = false;
  bool no_shrink_ = false;
};

}  // namespace

std::unique_ptr<Command> make_verify(FrontEnd& front_end) {
  return std::make_unique<Verify>(front_end);
}

}  // namespace hopcube::cli
