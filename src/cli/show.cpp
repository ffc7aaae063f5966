#include "hopcube/io/show.hpp"

#include "hopcube/io/write.hpp"
#include "hopcube/model/refusal.hpp"

#include "cli/commands.hpp"
#include "cli/network_options.hpp"

namespace hopcube::cli {
namespace {

class Show : public Command {
 public:
  explicit Show(FrontEnd& front_end)
      : Command(front_end, "show", "Print a matrix exactly as it is read, with its structure",
                "hopcube show examples/braided_hermitian_4.csv") {
    add_network_options(*this, source_);
    choice("--as", "What the file holds", shape_);
    flag("--json", "Write JSON, with each cell as exact text", json_);
    flag("--csv", "Write the matrix alone, as CSV that reads back exactly", csv_);
  }

  Exit run() override {
    if (json_ && csv_) throw Refusal("choose one of --json and --csv");
    if (shape_ == Shape::square) {
      Network network = read_network(source_);
      if (csv_ && network.has_threshold()) warn("the CSV holds the weights, without the threshold");
      csv_ ? print_csv(network.weight_matrix(), network.names()) : print(network);
      hand_over(std::move(network));
      return Exit::done;
    }
    for (const char* option : {"--threshold", "--threshold-array", "--states", "--names"}) {
      if (given(option)) throw Refusal("{} applies only to weights", option);
    }
    const Table table = read_table(source_.weights, shape_, source_.options);
    csv_ ? print_csv(table.matrix, table.names) : print(table);
    hand_over(table);
    return Exit::done;
  }

 private:
  template <class Subject>
  void print(const Subject& subject) const {
    write_result("-",
                 [&](Output& out) { json_ ? write_json(out, subject) : write_text(out, subject); });
  }

  void print_csv(const Matrix& matrix, const std::vector<std::string>& names) const {
    write_result("-", [&](Output& out) { write_csv(out, matrix, names); });
  }

  NetworkSource source_;
  Shape shape_ = Shape::square;
  bool json_ = false;
  bool csv_ = false;
};

}  // namespace

std::unique_ptr<Command> make_show(FrontEnd& front_end) {
  return std::make_unique<Show>(front_end);
}

}  // namespace hopcube::cli
