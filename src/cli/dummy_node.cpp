#include "hopcube/theory/dummy_node.hpp"

#include "hopcube/io/write.hpp"

#include "cli/commands.hpp"
#include "cli/network_options.hpp"

namespace hopcube::cli {
namespace {

class DummyNode : public Command {
 public:
  explicit DummyNode(FrontEnd& front_end)
      : Command(front_end, "dummy-node",
                "Replace the threshold by a last neuron that stays at 1 (or 1+i), as CSV",
                "hopcube dummy-node weights.csv --threshold threshold.csv > extended.csv") {
    add_network_options(*this, source_);
    flag("--anti", "For use under -sign(h)", anti_);
    text("-o,--out", "FILE", "Write the weights here (default: standard output)", out_);
  }

  Exit run() override {
    const Network extension = with_dummy_node(read_network(source_), anti_);
    write_result(
        out_, [&](Output& out) { write_csv(out, extension.weight_matrix(), extension.names()); });
    hand_over(extension);
    return Exit::done;
  }

 private:
  NetworkSource source_;
  bool anti_ = false;
  std::string out_ = "-";
};

}  // namespace

std::unique_ptr<Command> make_dummy_node(FrontEnd& front_end) {
  return std::make_unique<DummyNode>(front_end);
}

}  // namespace hopcube::cli
