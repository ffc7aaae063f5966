#include "hopcube/minima/minimize.hpp"

#include "hopcube/minima/write.hpp"
#include "hopcube/model/refusal.hpp"

#include "cli/commands.hpp"
#include "cli/network_options.hpp"
#include "cli/options.hpp"

namespace hopcube::cli {
namespace {

class MinimizeCommand : public Command {
 public:
  explicit MinimizeCommand(FrontEnd& front_end)
      : Command(front_end, "minimize", "Proved optima of Re(x* M x - 2 x* T), Max-Cut and QUBO",
                "hopcube minimize examples/sylvester_4.csv --states real --local") {
    add_network_options(*this, source_);
    choice("--input-format",
           "The file holds M, the first row of a Hermitian Toeplitz M, or a Biq Mac instance",
           format_);
    flag("--maximize", "Find the maximum", options_.maximize);
    number("--levels", "K", "Find the K best values (default: 1)", options_.levels, 1, max_levels);
    flag("--local", "Also find every state that no flip of one part improves", options_.local);
    flag("--spectrum", "Instead, count the states at every value, as CSV", spectrum_);
    flag("--stable", "Instead, find the network's states with s = sign(M s - T)", stable_);
    flag("--anti-stable", "Instead, find those with s = -sign(M s - T)", rule_.anti);
    choice("--ties", "For those two, sign(0) is +1, is -1, or keeps the value", rule_.ties);
    number("--top", "K", "List at most K states (default: 32 as text, 10000 as JSON)",
           options_.limits.top, 1);
    number("--max-count", "K", "Give up counting connected optima past K (default: 10000000)",
           options_.limits.max_count, 1);
    seconds("--time-limit", "Stop with the best state so far, and exit status 3",
            options_.limits.time_limit);
    flag("--json", "Write JSON", json_);
    add_resource_options(*this, resources_);
  }

  Exit run() override {
    check_options();
    const Network network = read_problem(source_, format_);
    check_alphabet(network);
    if (spectrum_) return run_spectrum(network);
    if (!json_ && !given("--top")) options_.limits.top = 32;
    options_.limits.interrupt = front_end().catch_interrupt();
    return stable_ || rule_.anti ? run_fixed_points(network) : run_optima(network);
  }

 private:
  void exclude(const std::string& option, std::initializer_list<const char*> others) const {
    for (const char* other : others) {
      if (given(option) && given(other)) throw Refusal("{} does not go with {}", other, option);
    }
  }

  void check_options() const {
    exclude("--spectrum", {"--stable", "--anti-stable", "--top", "--max-count", "--time-limit"});
    exclude("--stable", {"--anti-stable"});
    for (const char* job : {"--spectrum", "--stable", "--anti-stable"}) {
      exclude(job, {"--maximize", "--levels", "--local"});
    }
    if (given("--ties") && !stable_ && !rule_.anti) {
      throw Refusal("--ties goes with --stable or --anti-stable; optima do not depend on it");
    }
  }

  void check_alphabet(const Network& network) const {
    if (given("--states") && source_.alphabet != network.alphabet()) {
      throw Refusal("a {} file has {} states", to_name(format_), to_name(network.alphabet()));
    }
  }

  Exit run_spectrum(const Network& network) {
    Spectrum result = spectrum(network, resources_);
    write_result("-",
                 [&](Output& out) { json_ ? write_json(out, result) : write_csv(out, result); });
    hand_over(std::move(result));
    return Exit::done;
  }

  Exit run_fixed_points(const Network& network) {
    const FixedPoints points = fixed_points(network, rule_, options_.limits, resources_);
    write_result("-",
                 [&](Output& out) { json_ ? write_json(out, points) : write_text(out, points); });
    hand_over(points);
    return points.complete ? Exit::done : Exit::unproved;
  }

  Exit run_optima(const Network& network) {
    if (format_ == InputFormat::maxcut) options_.maximize = true;
    const Optima optima = minimize(network, options_, resources_);
    write_result("-", [&](Output& out) {
      json_ ? write_json(out, optima) : write_text(out, optima, format_);
    });
    hand_over(optima, format_);
    return optima.finished() ? Exit::done : Exit::unproved;
  }

  NetworkSource source_;
  InputFormat format_ = InputFormat::matrix;
  MinimizeOptions options_;
  Rule rule_;
  Resources resources_;
  bool spectrum_ = false;
  bool stable_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_minimize(FrontEnd& front_end) {
  return std::make_unique<MinimizeCommand>(front_end);
}

}  // namespace hopcube::cli
