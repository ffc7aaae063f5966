#include <vector>

#include "hopcube/cluster/jobs.hpp"
#include "hopcube/kernel/stepper.hpp"

namespace hopcube {
namespace {

void write_matrix(ByteWriter& out, const Matrix& matrix) {
  out.text(matrix.denominator().str());
  for (const Gaussian& entry : matrix.numerators()) {
    out.text(entry.re.str());
    out.text(entry.im.str());
  }
}

Matrix read_matrix(ByteReader& in, std::size_t rows, std::size_t columns) {
  const Integer denominator(in.text());
  std::vector<Gaussian> entries(rows * columns);
  for (Gaussian& entry : entries) entry = {Integer(in.text()), Integer(in.text())};
  return {rows, columns, entries, denominator};
}

}  // namespace

JobDefinition CensusJob::definition() const {
  const auto& [network, rule] = subject_;
  JobDefinition definition{JobKind::census, ""};
  ByteWriter out([&](std::string_view block) { definition.bytes += block; });
  out.text(to_name(network.alphabet()));
  out.text(to_name(rule.mode));
  out.text(to_name(rule.ties));
  out.number(rule.anti ? 1 : 0);
  out.text(format_order(rule.order));
  out.number(network.neurons());
  write_matrix(out, network.weight_matrix());
  write_matrix(out, network.threshold_matrix());
  out.number(network.names().size());
  for (const std::string& name : network.names()) out.text(name);
  out.flush();
  return definition;
}

CensusJob::Subject CensusJob::parse(const JobDefinition& definition) {
  ByteReader in(definition.bytes);
  const auto alphabet = from_name<Alphabet>(in.text(), "the states");
  Rule rule{.mode = from_name<Mode>(in.text(), "the mode"),
            .ties = from_name<Ties>(in.text(), "the tie rule"),
            .anti = in.number(1) == 1};
  if (const std::string order = in.text(); !order.empty()) rule.order = parse_order(order);
  const std::size_t neurons = in.number(max_indexed_parts);
  const Matrix weights = read_matrix(in, neurons, neurons);
  const Matrix threshold = read_matrix(in, neurons, 1);
  std::vector<std::string> names(in.number(neurons));
  for (std::string& name : names) name = in.text();
  return {Network(weights, threshold, alphabet, names), rule};
}

}  // namespace hopcube
