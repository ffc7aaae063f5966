#include "hopcube/ensemble/draw.hpp"
#include "hopcube/io/write.hpp"
#include "hopcube/model/refusal.hpp"

#include "cli/commands.hpp"
#include "cli/ensemble_options.hpp"
#include "cli/options.hpp"

namespace hopcube::cli {
namespace {

class Generate : public Command {
 public:
  explicit Generate(FrontEnd& front_end)
      : Command(front_end, "generate", "Draw a weight matrix from a family, as CSV",
                "hopcube generate hermitian -n 12 --seed 1 > weights.csv"),
        ensemble_(*this, options_.ensemble, options_.neurons) {
    number("--seed", "S", "The seed (default: 0)", options_.seed);
    number("--trial", "K", "The trial of the experiment with this seed (default: 0)",
           options_.trial);
    text("-o,--out", "FILE", "Write the weights here (default: standard output)", out_);
    text("--threshold-out", "FILE", "Draw a threshold too, and write it here", threshold_out_);
  }

  Exit run() override {
    ensemble_.finish();
    if (!given("-n")) throw Refusal("give the number of neurons with -n");
    if (options_.ensemble.thresholds && threshold_out_.empty() && !front_end().keeps_results()) {
      throw Refusal("--random-thresholds needs a file for them; give --threshold-out");
    }
    if (threshold_out_ == out_) throw Refusal("the weights and the threshold need separate files");
    options_.ensemble.thresholds |= !threshold_out_.empty();
    Network network = generate(options_);
    if (!threshold_out_.empty()) {
      write_result(threshold_out_,
                   [&](Output& out) { write_csv(out, network.threshold_matrix()); });
    }
    write_result(out_, [&](Output& out) { write_csv(out, network.weight_matrix()); });
    hand_over(std::move(network));
    return Exit::done;
  }

 private:
  GenerateOptions options_;
  EnsembleOptions ensemble_;
  std::string out_ = "-";
  std::string threshold_out_;
};

}  // namespace

std::unique_ptr<Command> make_generate(FrontEnd& front_end) {
  return std::make_unique<Generate>(front_end);
}

}  // namespace hopcube::cli
