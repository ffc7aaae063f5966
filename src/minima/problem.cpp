#include "hopcube/minima/problem.hpp"

#include <charconv>
#include <sstream>

#include "hopcube/io/write.hpp"
#include "hopcube/minima/search.hpp"
#include "hopcube/model/refusal.hpp"

namespace hopcube {
namespace {

/// A Biq Mac file: "n m", and then m lines "i j w".
struct EdgeList {
  std::size_t nodes = 0;
  std::size_t promised = 0;
  std::vector<std::pair<std::size_t, std::size_t>> ends;
  std::vector<Number> weights;
};

std::size_t whole_number(const std::string& word, std::string_view what) {
  std::size_t number = 0;
  const char* const end = word.data() + word.size();
  const auto [stop, error] = std::from_chars(word.data(), end, number);
  if (error != std::errc{} || stop != end) {
    throw Refusal("{} must be a whole number, not '{}'", what, printable(word.substr(0, 40)));
  }
  return number;
}

void read_sizes(const std::vector<std::string>& words, EdgeList& list) {
  if (words.size() != 2) throw Refusal("expected 'n m', the numbers of nodes and of lines to come");
  list.nodes = whole_number(words[0], "the number of nodes");
  list.promised = whole_number(words[1], "the number of lines");
  if (list.nodes == 0 || list.nodes > max_search_parts) {
    throw Refusal("there are {} nodes, and an exact search takes 1 to the limit of {}", list.nodes,
                  max_search_parts);
  }
}

void read_edge(const std::vector<std::string>& words, EdgeList& list) {
  if (words.size() != 3) throw Refusal("expected 'i j w', two nodes and a weight");
  const auto node = [&](const std::string& word) {
    const std::size_t number = whole_number(word, "a node");
    if (number == 0 || number > list.nodes) {
      throw Refusal("node {} is not among the nodes 1 to {}", number, list.nodes);
    }
    return number - 1;
  };
  const std::size_t first = node(words[0]);
  list.ends.emplace_back(first, node(words[1]));
  list.weights.push_back(parse_number(words[2]));
  if (list.weights.back().numerator.im != 0) throw Refusal("the weight must be real");
}

EdgeList read_edge_list(const std::string& path) {
  EdgeList list;
  std::istringstream text(read_text(path));
  std::size_t number = 0;
  for (std::string line; std::getline(text, line);) {
    ++number;
    std::istringstream fields(line);
    const std::vector<std::string> words(std::istream_iterator<std::string>(fields), {});
    if (words.empty() || words[0].starts_with('#')) continue;
    try {
      list.nodes == 0 ? read_sizes(words, list) : read_edge(words, list);
    } catch (const Refusal& refusal) {
      throw Refusal("{}, line {}: {}", input_name(path), number, refusal.what());
    }
  }
  if (list.nodes == 0) throw Refusal("{} is empty", input_name(path));
  if (list.ends.size() != list.promised) {
    throw Refusal("{} promises {} lines of weights but has {}", input_name(path), list.promised,
                  list.ends.size());
  }
  return list;
}

/// A cut weighs the sum of w (s(i) - s(j))^2 / 4, and a QUBO line stands for Q(i, j) and Q(j, i).
Network edge_list_network(EdgeList list, bool cut) {
  const std::size_t n = list.nodes;
  std::vector<Gaussian> entries(n * n);
  const Matrix weights = to_matrix(1, list.ends.size(), std::move(list.weights));
  for (std::size_t k = 0; k < list.ends.size(); ++k) {
    const auto [i, j] = list.ends[k];
    const Integer& weight = weights(0, k).re;
    if (i == j) {
      if (!cut) entries[i * n + i].re += weight;
      continue;
    }
    for (const auto& [from, to] : {std::pair{i, j}, std::pair{j, i}}) {
      entries[from * n + to].re += cut ? -weight : weight;
      if (cut) entries[from * n + from].re += weight;
    }
  }
  return Network(Matrix(n, n, std::move(entries), weights.denominator() * (cut ? 4 : 1)), {},
                 cut ? Alphabet::real : Alphabet::binary);
}

bool is_edge_list(const std::string& path) {
  try {
    return std::filesystem::is_regular_file(path) && !read_edge_list(path).ends.empty();
  } catch (const Refusal&) {
    return false;
  }
}

Network read_matrix(const NetworkSource& source) {
  try {
    return read_network(source);
  } catch (const Refusal&) {
    if (!is_edge_list(source.weights)) throw;
    throw Refusal("{} is a list of edges, not a matrix; add --input-format maxcut or qubo",
                  input_name(source.weights));
  }
}

Network read_toeplitz(const NetworkSource& source) {
  const Matrix row = read_table(source.weights, Shape::vector, source.options).matrix;
  ReadOptions options = source.options;
  options.array = source.threshold_array;
  const Matrix threshold = source.threshold.empty()
                               ? Matrix{}
                               : read_table(source.threshold, Shape::vector, options).matrix;
  return Network(hermitian_toeplitz(row), threshold, source.alphabet);
}

}  // namespace

Matrix hermitian_toeplitz(const Matrix& first_row) {
  const auto row = first_row.numerators();
  const std::size_t n = row.size();
  if (n > max_search_parts) {
    throw Refusal("a first row of {} entries is past the limit of {}", n, max_search_parts);
  }
  std::vector<Gaussian> entries;
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < n; ++j) entries.push_back(j >= i ? row[j - i] : conj(row[i - j]));
  }
  return {n, n, std::move(entries), first_row.denominator()};
}

Network read_problem(const NetworkSource& source, InputFormat format) {
  if (format == InputFormat::matrix) return read_matrix(source);
  if (format == InputFormat::toeplitz) return read_toeplitz(source);
  if (!source.threshold.empty() || !source.threshold_array.empty()) {
    throw Refusal("a {} file takes no threshold", to_name(format));
  }
  return edge_list_network(read_edge_list(source.weights), format == InputFormat::maxcut);
}

}  // namespace hopcube
