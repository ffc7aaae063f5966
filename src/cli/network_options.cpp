#include "cli/network_options.hpp"

namespace hopcube::cli {

void add_read_options(Command& command, ReadOptions& options) {
  command.text("--array", "NAME", "The array to read from a file that holds several",
               options.array);
  command.choice("--labels", "The edges of a text table that are labels, not numbers",
                 options.labels);
  command.flag("--decimal-comma", "Commas mark decimals, even where that is ambiguous",
               options.decimal_comma);
  options.on_note = command.warn;
  options.find_loaded = std::bind_front(&FrontEnd::find_loaded, &command.front_end());
}

void add_network_options(Command& command, NetworkSource& source, bool required) {
  command.argument("WEIGHTS", "The matrix M: text, .npy, .npz, .mat or .mtx; - is standard input",
                   source.weights, required);
  command.text("--threshold", "FILE", "The thresholds T, as a row or a column", source.threshold);
  command.choice("--states", "A neuron is one of ±1±i, of ±1, or of 0 and 1", source.alphabet);
  command.text("--names", "FILE", "The neurons' names, one a line", source.names);
  add_read_options(command, source.options);
  command.text("--threshold-array", "NAME",
               "The array that holds T in a file with several, or none", source.threshold_array);
}

}  // namespace hopcube::cli
