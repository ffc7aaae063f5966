#include "cli/ensemble_options.hpp"

#include "cli/options.hpp"

namespace hopcube::cli {

void add_family_options(Command& command, Ensemble& ensemble, Interval& neurons) {
  using Text = const std::string&;
  command.option("-n,--neurons", "N",
                 "The number of neurons, or a range to draw it from" +
                     (neurons.high > 0 ? " (default: " + format_interval(neurons) + ")" : ""),
                 [&neurons](Text value) { neurons = parse_interval(value, "-n"); });
  command.option("--real-part", "SYMMETRY:SIGN",
                 "For arbitrary: symmetric|antisymmetric|arbitrary : positive|negative|arbitrary",
                 [&ensemble](Text value) { ensemble.real_part = parse_shape(value); });
  command.option("--imag-part", "SYMMETRY:SIGN", "The same for the imaginary part",
                 [&ensemble](Text value) { ensemble.imag_part = parse_shape(value); });
  command.choice("--magnitude", "For polar: G in G exp(iP)", ensemble.magnitude);
  command.choice("--phase", "For polar: P in G exp(iP)", ensemble.phase);
  command.option(
      "--integers", "LOW..HIGH", "Integer weights in this range, such as -3..3",
      [&ensemble](Text value) { ensemble.integers = parse_interval(value, "--integers"); });
  command.number("--digits", "D", "Decimal weights in [-1, 1] with D places (default: 17)",
                 ensemble.digits, 1, max_digits);
  command.choice("--diagonal", "The diagonal, or the sign of its real part", ensemble.diagonal);
  command.flag("--random-thresholds", "Draw each part of the threshold too", ensemble.thresholds);
  command.number("--threshold-bound", "B",
                 "Draw thresholds on [-B, B] (default: N times the largest weight)",
                 ensemble.threshold_bound, 1, max_drawn_integer);
}

EnsembleOptions::EnsembleOptions(Command& command, Ensemble& ensemble, Interval& neurons)
    : ensemble_(ensemble) {
  command.argument("FAMILY", join_names(names_of(Family{}), ", "), family_);
  command.choice("--states", "Real and binary states get real weights", ensemble.alphabet);
  add_family_options(command, ensemble, neurons);
}

void EnsembleOptions::finish() const { ensemble_.family = from_name<Family>(family_, "FAMILY"); }

void add_schedule_options(Command& command, Schedule& schedule, std::uint64_t& max_steps) {
  add_rule_options(command, schedule.rule, "; or random (anew each sweep), or random-once",
                   [&schedule](const std::string& value) { schedule.set_order(value); });
  command.number(
      "--max-steps", "K",
      "Stop if no state comes back within K steps (default: " + std::to_string(max_steps) + ")",
      max_steps, 1);
}

}  // namespace hopcube::cli
