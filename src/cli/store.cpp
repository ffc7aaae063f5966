#include "hopcube/theory/store.hpp"

#include "hopcube/io/write.hpp"
#include "hopcube/model/refusal.hpp"

#include "cli/commands.hpp"
#include "cli/network_options.hpp"
#include "cli/options.hpp"

namespace hopcube::cli {
namespace {

class Store : public Command {
 public:
  explicit Store(FrontEnd& front_end)
      : Command(front_end, "store", "Build weights that store patterns, as CSV",
                "hopcube store examples/patterns_8.csv > weights.csv") {
    argument("PATTERNS", "One pattern a row; - is standard input", patterns_);
    choice("--states", "A neuron is one of ±1±i, of ±1, or of 0 and 1", options_.alphabet);
    choice("--rule", "The sum of X X* with no diagonal, or the projector onto the patterns' span",
           options_.learning);
    flag("--anti", "Make the patterns anti-stable: fixed under -sign(h)", options_.anti);
    flag("--zero-diagonal", "Clear the projector's diagonal too", options_.zero_diagonal);
    text("-o,--out", "FILE", "Write the weights here (default: standard output)", out_);
    text("--threshold-out", "FILE", "Write the threshold here; binary states need one",
         threshold_out_);
    add_read_options(*this, read_);
    add_resource_options(*this, resources_);
  }

  Exit run() override {
    if (options_.alphabet == Alphabet::binary && threshold_out_.empty() &&
        !front_end().keeps_results()) {
      throw Refusal("binary patterns are stored with a threshold; give --threshold-out for it");
    }
    if (threshold_out_ == out_) throw Refusal("the weights and the threshold need separate files");
    const Table table = read_table(patterns_, Shape::rows, read_);
    const Memory memory = store(table.matrix, options_, resources_);
    for (const std::string& note : memory.notes) warn(note);
    if (!threshold_out_.empty()) {
      write_result(threshold_out_,
                   [&](Output& out) { write_csv(out, memory.network.threshold_matrix()); });
    }
    write_result(out_,
                 [&](Output& out) { write_csv(out, memory.network.weight_matrix(), table.names); });
    const Network& network = memory.network;
    hand_over(Network(network.weight_matrix(), network.threshold_matrix(), network.alphabet(),
                      table.names));
    return Exit::done;
  }

 private:
  std::string patterns_;
  StoreOptions options_;
  ReadOptions read_;
  Resources resources_;
  std::string out_ = "-";
  std::string threshold_out_;
};

}  // namespace

std::unique_ptr<Command> make_store(FrontEnd& front_end) {
  return std::make_unique<Store>(front_end);
}

}  // namespace hopcube::cli
