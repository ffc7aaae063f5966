// Written directly: counts may pass 64 bits, and no string here needs escaping.
#include "hopcube/minima/write.hpp"
#include "hopcube/model/value_writer.hpp"

namespace hopcube {
namespace {

/// One item a line.
template <class Items, class WriteItem>
void write_array(Output& output, std::string_view key, const Items& items, WriteItem write_item) {
  output.print("\"{}\": [", key);
  std::string_view separator = "\n  ";
  for (const auto& item : items) {
    output.write(std::exchange(separator, ",\n  "));
    write_item(item);
  }
  output.write("]");
}

/// `key` holds the count, or else null beside a lower bound.
void write_count(Output& output, std::string_view key, const Integer& count, bool exact) {
  if (exact) return output.print("\"{}\": {}, ", key, count.str());
  output.print("\"{0}\": null, \"{0}_at_least\": {1}, ", key, count.str());
}

void write_level_keys(Output& output, const Level& level, Alphabet alphabet) {
  output.print("\"value\": \"{}\", ", to_string(level.value));
  write_count(output, "count", level.count, level.counted);
  output.print("\"truncated\": {}, ", !level.counted || level.count != level.states.size());
  write_array(output, "states", level.states,
              [&](const State& state) { output.print("\"{}\"", format_state(state, alphabet)); });
}

void write_local_keys(Output& output, const Optima& optima) {
  const LocalOptima& local = *optima.local;
  const std::string_view kind = optima.maximize ? "stable" : "anti_stable";
  write_count(output, "local_count", local.count, local.complete);
  write_count(output, fmt::format("{}_count", kind), local.sign_rule_count, local.complete);
  write_count(output, "untied_count", local.untied_count, local.complete);
  output.print("\"local_truncated\": {}, ", !local.complete || local.count != local.listed.size());
  write_array(output, "local", local.listed, [&](const LocalOptimum& entry) {
    output.print(R"({{"value": "{}", "state": "{}", "{}": {}, "tied": {}}})",
                 to_string(entry.value), format_state(entry.state, optima.alphabet), kind,
                 entry.obeys_sign_rule, entry.tied);
  });
}

}  // namespace

void write_json(Output& output, const Optima& optima) {
  output.print(R"({{"neurons": {}, "sense": "{}", "proved": {}, "reduced_to_hermitian": {},)"
               "\n ",
               optima.neurons, optima.maximize ? "maximum" : "minimum", optima.proved,
               optima.reduced_to_hermitian);
  const Level& best = optima.levels.front();
  const std::optional<bool> positive = optima.corner_positive();
  output.print(
      "\"corner_positive\": {}, \"witness\": {},\n ",
      positive ? fmt::format("{}", *positive) : "null",
      positive == false ? '"' + format_state(best.states.front(), optima.alphabet) + '"' : "null");
  write_level_keys(output, best, optima.alphabet);
  output.write(",\n ");
  write_array(output, "levels", optima.levels, [&](const Level& level) {
    output.write("{");
    write_level_keys(output, level, optima.alphabet);
    output.write("}");
  });
  if (optima.local) {
    output.write(",\n ");
    write_local_keys(output, optima);
  }
  output.write("}\n");
}

void write_json(Output& output, const FixedPoints& points) {
  output.print(R"({{"neurons": {}, "anti": {}, "ties": "{}", "proved": {},)"
               "\n ",
               points.neurons, points.rule.anti, to_name(points.rule.ties), points.complete);
  write_count(output, "count", points.count, points.complete);
  write_count(output, "untied_count", points.untied_count, points.complete);
  output.print("\"truncated\": {}, ", !points.complete || points.count != points.listed.size());
  write_array(output, "states", points.listed, [&](const FixedPoint& point) {
    output.print("\"{}\"", format_state(point.state, points.alphabet));
  });
  output.write("}\n");
}

void write_json(Output& output, const Spectrum& spectrum) {
  output.write("{");
  const ValueWriter values(spectrum.denominator);
  write_array(output, "spectrum", spectrum.lines, [&](const Spectrum::Line& line) {
    std::string value;
    values.append(value, line.numerator);
    output.print(R"({{"value": "{}", "count": {}}})", value, line.count);
  });
  output.write("}\n");
}

}  // namespace hopcube
