#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "hopcube/graph/view.hpp"
#include "hopcube/kernel/fields.hpp"
#include "hopcube/model/value_writer.hpp"

namespace hopcube::graph {

/// The text of one view in one format. Any number of threads may share it.
class Format {
 public:
  Format(const Network& network, const GraphView& view);
  virtual ~Format() = default;

  virtual std::string opening() const = 0;
  /// Appends a node and its edges.
  virtual void append(std::string& out, const GraphNode& node,
                      std::span<const GraphEdge> edges) const = 0;
  virtual std::string closing() const = 0;

 protected:
  static void append_number(std::string& out, std::uint64_t number);
  void append_state(std::string& out, StateIndex state) const;
  void append_energy(std::string& out, StateIndex state) const;

  /// The neurons' names, each as `escape` writes it.
  std::vector<std::string> names(std::string (*escape)(std::string_view)) const;
  const GraphView& view() const { return view_; }
  bool has_decimal_energies() const { return values_.is_decimal(); }

 private:
  const Network& network_;
  const GraphView& view_;
  Fields fields_;
  ValueWriter values_;
  /// States are written a byte at a time.
  std::vector<std::string> byte_texts_;
};

std::unique_ptr<Format> make_csv(const Network& network, const GraphView& view);
std::unique_ptr<Format> make_graphml(const Network& network, const GraphView& view);
/// `caption` is written under a drawing.
std::unique_ptr<Format> make_dot(const Network& network, const GraphView& view,
                                 std::string caption);

}  // namespace hopcube::graph
