// The census as one would first write it, to measure against: all cores fill a table of successors
// from fields kept in doubles, and one walk over the table then labels every state. 8 bytes a
// state.
//
//   plain_baseline parallel|serial WEIGHTS.csv [THRESHOLD.csv]
//
// Reads a+bi cells, up to N = 15, and prints "length basin" for each attractor.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <string_view>
#include <thread>
#include <vector>

namespace {

using Index = std::uint32_t;
using Vector = std::array<double, 32>;

/// Real and imaginary parts in turn.
std::vector<double> read_parts(const char* path) {
  std::vector<double> parts;
  std::FILE* file = std::fopen(path, "r");
  for (double re = 0, im = 0; file != nullptr && std::fscanf(file, "%lf%lfi,", &re, &im) == 2;) {
    parts.insert(parts.end(), {re, im});
  }
  return parts;
}

struct Model {
  int parts = 0;
  /// What each part adds to the fields when it goes from low to high.
  std::array<Vector, 32> rise{};
  Vector all_low{};
};

Model model_of(const std::vector<double>& weights, const std::vector<double>& threshold) {
  Model model;
  while (model.parts * model.parts < 2 * static_cast<int>(weights.size())) model.parts += 2;
  const double* entry = weights.data();
  for (int to = 0; to < model.parts; to += 2) {
    for (int from = 0; from < model.parts; from += 2, entry += 2) {
      model.rise[from][to] = model.rise[from + 1][to + 1] = 2 * entry[0];
      model.rise[from][to + 1] = 2 * entry[1];
      model.rise[from + 1][to] = -2 * entry[1];
      model.all_low[to] -= entry[0] - entry[1];
      model.all_low[to + 1] -= entry[0] + entry[1];
    }
  }
  for (std::size_t part = 0; part < threshold.size(); ++part)
    model.all_low[part] -= threshold[part];
  return model;
}

/// A state and its fields.
struct Point {
  Index state = 0;
  Vector fields{};

  void flip(const Model& model, int part) {
    state ^= Index{1} << part;
    const double direction = (state >> part & 1) != 0 ? 1 : -1;
    for (int k = 0; k < 32; ++k) fields[k] += direction * model.rise[part][k];
  }

  void move_to(const Model& model, Index target) {
    while (state != target) flip(model, std::countr_zero(state ^ target));
  }

  Index signs(int first, int count) const {
    Index high = 0;
    for (int k = first; k < first + count; ++k) high |= Index{fields[k] >= 0} << k;
    return high;
  }
};

Index successor(const Model& model, Point point, bool serial) {
  if (!serial) return point.signs(0, 32) & ((Index{1} << model.parts) - 1);
  for (int part = 0; part < model.parts; part += 2) {
    point.move_to(model, (point.state & ~(Index{3} << part)) | point.signs(part, 2));
  }
  return point.state;
}

std::vector<Index> successor_table(const Model& model, bool serial) {
  std::vector<Index> table(std::size_t{1} << model.parts);
  const std::size_t run = std::min<std::size_t>(table.size(), 4096);
  std::vector<std::jthread> threads(std::thread::hardware_concurrency());
  for (std::size_t id = 0; id < threads.size(); ++id) {
    threads[id] = std::jthread([&, id, stride = run * threads.size()] {
      for (std::size_t start = id * run; start < table.size(); start += stride) {
        Point point{0, model.all_low};
        for (Index k = 0; k < run; ++k) {
          point.move_to(model, start + (k ^ k >> 1));
          table[point.state] = successor(model, point, serial);
        }
      }
    });
  }
  threads.clear();
  return table;
}

void print_attractors(const std::vector<Index>& next) {
  // Labels count from 1. A walk marks its states with the label that a new attractor would get.
  std::vector<Index> label(next.size());
  std::vector<std::array<Index, 2>> found;
  std::vector<Index> walk;
  for (Index start = 0; start < next.size(); ++start) {
    const auto fresh = static_cast<Index>(found.size() + 1);
    Index at = start;
    for (walk.clear(); label[at] == 0; at = next[at]) label[walk.emplace_back(at)] = fresh;
    if (label[at] == fresh) {
      found.push_back({static_cast<Index>(walk.end() - std::ranges::find(walk, at)), 0});
    }
    for (const Index state : walk) label[state] = label[at];
    found[label[at] - 1][1] += walk.size();
  }
  for (const auto& [length, basin] : found) std::printf("%u %u\n", length, basin);
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  if (argc < 3) return 2;
  const Model model =
      model_of(read_parts(argv[2]), argc > 3 ? read_parts(argv[3]) : std::vector<double>{});
  print_attractors(successor_table(model, std::string_view(argv[1]) == "serial"));
}
