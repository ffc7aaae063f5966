#include <algorithm>

#include "hopcube/io/text.hpp"
#include "hopcube/minima/write.hpp"
#include "hopcube/model/value_writer.hpp"

namespace hopcube {
namespace {

/// "1 state", "1,024 states", at any size.
std::string many(const Integer& count, std::string_view one, std::string_view several) {
  std::string digits = count.str();
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return fmt::format("{} {}", digits, count == 1 ? one : several);
}

std::string many_states(const Integer& count) { return many(count, "state", "states"); }

void write_cut_off(Output& output, std::size_t listed, const Integer& count) {
  if (listed == count) return;
  output.print("  ... {} of {} listed; --top lists more\n", with_commas(listed),
               many_states(count));
}

void write_size(Output& output, std::size_t neurons, Alphabet alphabet) {
  output.print("{}, 2^{} states\n", counted_neurons(neurons, alphabet),
               neurons * parts_per_neuron(alphabet));
}

void write_problem(Output& output, const Optima& optima, InputFormat format) {
  if (format == InputFormat::maxcut)
    return output.print("Max-Cut on {}\n", counted(optima.neurons, "node"));
  if (format == InputFormat::qubo)
    return output.print("x'Qx over {}\n", counted(optima.neurons, "binary variable"));
  output.write("Re(x* M x - 2 x* T) over ");
  write_size(output, optima.neurons, optima.alphabet);
  if (optima.reduced_to_hermitian) {
    output.write(
        "M is not Hermitian; it is reduced to its Hermitian part (M + M*)/2, which has the same "
        "form.\n");
  }
}

void write_level(Output& output, const Optima& optima, std::size_t rank) {
  const Level& level = optima.levels[rank];
  const std::string value = to_string(level.value);
  if (!optima.proved) {
    output.print("\nUNPROVED: the search was stopped. The best value so far is {}, at\n", value);
  } else {
    const std::string name = rank > 0          ? fmt::format("Level {}", rank + 1)
                             : optima.maximize ? "Maximum"
                                               : "Minimum";
    output.print("\n{}: {} (proved), at {}{}\n", name, value, level.counted ? "" : "more than ",
                 many_states(level.count));
  }
  for (const State& state : level.states)
    output.print("  {}\n", format_state(state, optima.alphabet));
  if (level.counted) {
    write_cut_off(output, level.states.size(), level.count);
  } else if (optima.proved) {
    output.write(
        "  ... too many to count or list, so the levels end here; a higher --max-count counts "
        "further\n");
  }
}

void write_local(Output& output, const Optima& optima) {
  const LocalOptima& local = *optima.local;
  const std::string_view kind = optima.maximize ? "stable" : "anti-stable";
  output.print("\n{}{}\n", local.complete ? "" : "UNPROVED: the search was stopped. So far, ",
               optima.maximize ? many(local.count, "local maximum", "local maxima")
                               : many(local.count, "local minimum", "local minima"));
  output.print("  {} {}, u = {}sign(Cu - T), {} of them with no tie; {} only up to ties\n",
               many(local.sign_rule_count, "is", "are"), kind, optima.maximize ? "" : "-",
               local.untied_count.str(),
               many(local.count - local.sign_rule_count, "is so", "are so"));
  std::size_t width = 0;
  for (const LocalOptimum& entry : local.listed)
    width = std::max(width, to_string(entry.value).size());
  for (const LocalOptimum& entry : local.listed) {
    const std::string_view note = !entry.obeys_sign_rule ? " only up to ties"
                                  : entry.tied           ? ", with a tie"
                                                         : "";
    output.print("  {:>{}}  {}  {}{}\n", to_string(entry.value), width,
                 format_state(entry.state, optima.alphabet), kind, note);
  }
  write_cut_off(output, local.listed.size(), local.count);
}

}  // namespace

void write_text(Output& output, const Optima& optima, InputFormat format) {
  write_problem(output, optima, format);
  for (std::size_t rank = 0; rank < optima.levels.size(); ++rank) write_level(output, optima, rank);
  const std::optional<bool> positive = optima.corner_positive();
  if (positive && format != InputFormat::qubo) {
    output.print("\nCorner positive: {}\n", *positive ? "yes, the form is nowhere negative"
                                                      : "no, the first state above is a witness");
  }
  if (optima.local) write_local(output, optima);
}

void write_text(Output& output, const FixedPoints& points) {
  write_size(output, points.neurons, points.alphabet);
  const std::string_view kind = points.rule.anti ? "anti-stable" : "stable";
  output.print("\n{}{} (--ties {}), {} of them with no tie\n",
               points.complete ? "" : "UNPROVED: the search was stopped. So far, ",
               many(points.count, fmt::format("{} state", kind), fmt::format("{} states", kind)),
               to_name(points.rule.ties), points.untied_count.str());
  for (const FixedPoint& point : points.listed) {
    output.print("  {}{}\n", format_state(point.state, points.alphabet),
                 point.tied ? "  tied" : "");
  }
  write_cut_off(output, points.listed.size(), points.count);
}

void write_csv(Output& output, const Spectrum& spectrum) {
  output.write("value,count\n");
  const ValueWriter values(spectrum.denominator);
  std::string value;
  for (const auto& [numerator, count] : spectrum.lines) {
    value.clear();
    values.append(value, numerator);
    output.print("{},{}\n", value, count);
  }
}

}  // namespace hopcube
