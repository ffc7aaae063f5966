// What a report holds, as plain text, and the one place that turns it into HTML.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hopcube/report/report.hpp"
#include "hopcube/theory/verdict.hpp"

namespace hopcube::report {

/// A headline figure.
struct Fact {
  std::string value;
  std::string meaning;
};

struct Cell {
  std::string text;
  /// What it sorts by.
  double key = 0;
};

struct AttractorRow {
  std::vector<Cell> cells;
  /// The first is shown, and the others unfold from it.
  std::vector<std::string> states;
};

struct Page {
  std::string title;
  /// The network and its rule.
  std::vector<std::string> lead{};
  std::vector<Fact> facts{};
  /// As `figures_of` orders them.
  std::vector<Figure> figures{};
  /// The headings of the cells. Each row also has its number and its states.
  std::vector<std::string> columns{};
  std::vector<AttractorRow> rows{};
  std::string table_note{};
  Verification verification{};
};

void write_html(Output& output, const Page& page);

}  // namespace hopcube::report
