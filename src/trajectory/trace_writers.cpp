#include <algorithm>

#include <fmt/format.h>

#include "hopcube/io/text.hpp"
#include "hopcube/io/write.hpp"
#include "hopcube/trajectory/trace.hpp"

namespace hopcube {
namespace {

/// The items as text, between separators.
template <class Format>
std::string joined(const std::vector<std::size_t>& items, std::string_view separator,
                   Format format) {
  std::string text;
  for (const std::size_t item : items)
    text.append(text.empty() ? "" : separator).append(format(item));
  return text;
}

std::string from_one(std::size_t neuron) { return std::to_string(neuron + 1); }

std::string part_name(const Trace& trace, std::size_t part) {
  const std::size_t neuron = part / parts_per_neuron(trace.alphabet);
  std::string name = trace.names.empty() ? from_one(neuron) : printable(trace.names[neuron]);
  if (trace.alphabet != Alphabet::complex) return name;
  return (part % 2 == 0 ? "Re " : "Im ") + name;
}

void write_step_table(Output& output, const Trace& trace) {
  std::size_t energy_width = 3;
  for (const TraceStep& step : trace.steps) {
    energy_width = std::max({energy_width, to_short_string(step.energy).size(),
                             to_short_string(step.pair_energy.value_or(Rational{})).size()});
  }
  const bool paired = trace.steps.front().pair_energy.has_value();
  const std::size_t time_width =
      std::max<std::size_t>(4, std::to_string(trace.steps.size()).size());
  const auto begin_row = [&](const auto& time, char mark, std::string_view energy,
                             std::string_view pair_energy) {
    output.print("{:>{}}{} {:>{}}  ", time, time_width, mark, energy, energy_width);
    if (paired) output.print("{:>{}}  ", pair_energy, energy_width);
  };
  begin_row("step", ' ', "E_S", "E_P");
  output.write("state\n");
  for (std::size_t time = 0; const TraceStep& step : trace.steps) {
    begin_row(time, trace.ending && time >= trace.ending->transient ? '*' : ' ',
              to_short_string(step.energy), to_short_string(step.pair_energy.value_or(Rational{})));
    output.write(format_state(step.state, trace.alphabet));
    if (!step.updated.empty()) output.write("  updates " + joined(step.updated, ",", from_one));
    const auto name = [&](std::size_t part) { return part_name(trace, part); };
    if (!step.ties.empty()) output.write("  tie: " + joined(step.ties, ", ", name));
    output.write("\n");
    ++time;
  }
  output.write(trace.ending ? "(* on the cycle)\n\n" : "\n");
}

void write_json_step(Output& output, const Trace& trace, const TraceStep& step) {
  output.print(R"({{"state": "{}", "energy": "{}")", format_state(step.state, trace.alphabet),
               to_string(step.energy));
  if (step.pair_energy) output.print(R"(, "pair_energy": "{}")", to_string(*step.pair_energy));
  if (!step.updated.empty())
    output.print(R"(, "updated": [{}])", joined(step.updated, ", ", from_one));
  const std::size_t parts = parts_per_neuron(trace.alphabet);
  output.print(R"(, "ties": [{}]}})", joined(step.ties, ", ", [&](std::size_t part) {
                 return fmt::format(R"({{"neuron": {}, "part": "{}"}})", part / parts + 1,
                                    part % parts == 0 ? "real" : "imag");
               }));
}

}  // namespace

void write_text(Output& output, const Trace& trace) {
  const TraceOptions& options = trace.options;
  output.print("{}, {} states; {}\n\n", counted(trace.neurons, "neuron"), to_name(trace.alphabet),
               describe(options.schedule));
  if (!trace.steps.empty()) write_step_table(output, trace);
  if (trace.steps.empty())
    output.print("Start      {}\n", format_state(trace.start, trace.alphabet));
  if (const auto& ending = trace.ending) {
    output.print("Transient  {}\nCycle      length {}{}\n", counted(ending->transient, "step"),
                 with_commas(ending->length), ending->length == 1 ? " (a fixed point)" : "");
  } else {
    output.print("Cycle      {} within {}; raise --max-steps to go on\n",
                 options.schedule.is_deterministic() ? "none closed" : "no fixed point",
                 counted(options.max_steps, "step"));
  }
  output.print("Ties       in {}", counted(trace.tied_steps, "step"));
  if (trace.ending && trace.tied_steps > 0)
    output.print(", {} on the cycle", with_commas(trace.tied_cycle_steps));
  output.print("\n{:<11}{}\nEnergy     {}\n", trace.ending ? "Enters at" : "Stopped at",
               format_state(trace.last_state, trace.alphabet), to_string(trace.last_energy));
}

void write_json(Output& output, const Trace& trace) {
  const auto& ending = trace.ending;
  output.print(
      "{{\"neurons\": {}, \"rule\": {}, \"max_steps\": {}, \"censored\": {},\n"
      " \"transient\": {}, \"length\": {}, \"tied_steps\": {}, \"tied_cycle_steps\": {},\n"
      " \"start\": \"{}\",\n \"last_state\": \"{}\",\n \"last_energy\": \"{}\"",
      trace.neurons, json_string(describe(trace.options.schedule)), trace.options.max_steps,
      !ending, ending ? std::to_string(ending->transient) : "null",
      ending ? std::to_string(ending->length) : "null", trace.tied_steps,
      ending ? std::to_string(trace.tied_cycle_steps) : "null",
      format_state(trace.start, trace.alphabet), format_state(trace.last_state, trace.alphabet),
      to_string(trace.last_energy));
  for (std::string_view before = ",\n \"steps\": [\n  "; const TraceStep& step : trace.steps) {
    output.write(std::exchange(before, ",\n  "));
    write_json_step(output, trace, step);
  }
  output.write(trace.steps.empty() ? "}\n" : "]}\n");
}

}  // namespace hopcube
