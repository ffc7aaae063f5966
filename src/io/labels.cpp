// A row or column of numbers is taken for labels only on evidence that data would hardly show, and
// every line that is skipped is reported. A wrong guess here would be a silent misreading.
#include "io/labels.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "hopcube/model/refusal.hpp"

#include "io/cell_kinds.hpp"

namespace hopcube::io {
namespace {

Row first_cells(std::span<const Row> rows) {
  Row column;
  for (const Row& row : rows) column.push_back(row.empty() ? Cell() : row[0]);
  return column;
}

std::vector<std::string> to_names(const Grid& grid, Cells labels) {
  if (are_counting(labels)) return {};
  Row sorted(labels.begin(), labels.end());
  std::ranges::sort(sorted, {}, label_number);
  if (are_counting(sorted)) {
    throw Refusal("the numbered labels from line {} on are out of order; sort them",
                  line_of(grid.text, labels[0]));
  }
  std::vector<std::string> names;
  for (const Cell label : labels) {
    if (label.empty()) throw Refusal("line {}: a label is empty", line_of(grid.text, label));
    std::string& name = names.emplace_back();
    for (std::size_t k = 0; k < label.size(); k += label.substr(k).starts_with("\"\"") ? 2 : 1) {
      name += label[k];
    }
  }
  return names;
}

class LabelStripper {
 public:
  LabelStripper(Grid& grid, const TableRequest& request)
      : grid_(grid), rows_(grid.rows), request_(request) {}

  Sheet strip() && {
    std::vector<Row> headings = take_prose();
    trim_margins(headings);
    const Labels labels = request_.labels;
    if (labels != Labels::none && labels != Labels::index) take_header(headings);
    for (const Row& heading : headings) note_skipped(heading);
    if (labels == Labels::automatic ? has_index() : labels >= Labels::index) take_index();
    if (!header_.empty() && !rows_.empty()) name_columns();
    if (header_.empty() && labels == Labels::automatic && rows_.size() > 1 && rows_[0][0].empty()) {
      throw Refusal(
          "row 1, column 1 (line {}): the cell is empty; write 0 where a zero is meant, or add "
          "--labels both if the first row and column are labels",
          line_of(grid_.text, rows_[0][0]));
    }
    advise();
    return std::move(sheet_);
  }

 private:
  void note_skipped(const Row& row) {
    constexpr std::size_t most_notes = 10;
    if (sheet_.notes.size() > most_notes) return;
    const Cell first = row[margin(row)];
    const Cell last = row[extent(row) - 1];
    sheet_.notes.push_back(sheet_.notes.size() == most_notes
                               ? "skipped more lines of text"
                               : fmt::format("skipped line {}, which is text: {}",
                                             line_of(grid_.text, first),
                                             quote(Cell(first.begin(), last.end()))));
  }

  /// Drops the footnotes, and removes and returns the lines above the numbers.
  std::vector<Row> take_prose() {
    auto sample = std::find_if(rows_.rbegin(), rows_.rend(), is_clean_row);
    if (sample == rows_.rend()) sample = std::find_if(rows_.rbegin(), rows_.rend(), has_value);
    if (sample == rows_.rend())
      throw Refusal("it holds no numbers in rows of cells, and starts with {}",
                    quote(rows_[0][margin(rows_[0])]));
    const Row last = *sample;
    while (is_prose(rows_.back(), last) && extent(rows_.back()) != extent(last)) {
      note_skipped(rows_.back());
      rows_.pop_back();
    }
    const auto body =
        std::ranges::find_if(rows_, [&](const Row& row) { return !is_prose(row, last); });
    std::vector<Row> headings(rows_.begin(), body);
    rows_.erase(rows_.begin(), body);
    return headings;
  }

  /// Removes the columns at either side that are empty throughout.
  void trim_margins(std::vector<Row>& headings) {
    std::size_t left = margin(rows_[0]);
    std::size_t right = 0;
    for (const Row& row : rows_)
      left = std::min(left, margin(row)), right = std::max(right, extent(row));
    // A column that has a name is not a margin.
    if (!headings.empty() && are_names(headings.back()))
      right = std::max(right, extent(headings.back()));
    for (Row& row : rows_) row.resize(std::min(row.size(), right));
    for (Row& row : headings) row.resize(extent(row));
    for (std::vector<Row>* part : {&rows_, &headings}) {
      for (Row& row : *part) {
        row.erase(row.begin(),
                  row.begin() + static_cast<std::ptrdiff_t>(std::min(left, margin(row))));
      }
    }
  }

  /// Whether the first row and column, though numbers, count as pandas and R write them.
  bool has_numbered_header() const {
    if (rows_.size() < 2) return false;
    const Row& top = rows_[0];
    const Row index = first_cells(std::span(rows_).subspan(1));
    const bool has_corner = top.size() == rows_[1].size() && (top[0].empty() || is_word(top[0]));
    if (!has_corner && (top.size() + 1 != rows_[1].size() || index.size() < 3)) return false;
    const Cells labels = Cells(top).subspan(has_corner ? 1 : 0);
    if (!are_counting(labels) || (request_.shape == Shape::square && labels.size() < 2))
      return false;
    // Under a named corner and over named rows, 0,1 may well be the first row of numbers.
    return are_counting(index) || (top[0].empty() && are_names(index));
  }

  void take_header(std::vector<Row>& headings) {
    const Row index = first_cells(rows_);
    const std::size_t width = rows_[0].size();
    // R leaves out the corner.
    const bool may_be_short =
        are_names(index) || are_counting(index) || request_.labels == Labels::both;
    const auto fits = std::find_if(headings.rbegin(), headings.rend(), [&](const Row& row) {
      // MATLAB and Julia print "M =" and "2x2 Matrix{Float64}:" above a matrix.
      if (row.back().ends_with('=') || row.back().ends_with(':')) return false;
      return row.size() == width ||
             (may_be_short && row.size() + 1 == width && is_short_header(row));
    });
    if (has_numbered_header() ||
        (fits == headings.rend() && request_.labels != Labels::automatic)) {
      header_ = std::move(rows_[0]);
      rows_.erase(rows_.begin());
    } else if (fits != headings.rend()) {
      header_ = std::move(*fits);
      headings.erase(std::next(fits).base());
    }
  }

  /// A title can have one word less than the rows have cells, too. It is one if the table has the
  /// right shape without an index.
  bool is_short_header(const Row& row) const {
    if (request_.labels == Labels::both || is_word(rows_.back()[0])) return true;
    if (request_.shape == Shape::square) return row.size() == rows_.size() && row.size() > 1;
    return rows_.size() >= 3;
  }

  bool has_index() const {
    const Row index = first_cells(rows_);
    const std::size_t width = rows_[0].size();
    if (width < 2) return false;
    if (are_names(index)) return true;
    if (header_.empty()) return false;
    if (header_.size() < width || header_[0].empty()) return true;

    const bool one_too_many = request_.shape == Shape::square
                                  ? width == index.size() + 1
                                  : request_.shape == Shape::vector && width == 2;
    return are_counting(index) &&
           (are_counting(Cells(header_).subspan(1)) || (one_too_many && index.size() >= 3));
  }

  void take_index() {
    if (!rows_.empty() && header_.size() == rows_[0].size()) header_.erase(header_.begin());
    sheet_.row_names = to_names(grid_, first_cells(rows_));
    for (Row& row : rows_) row.erase(row.begin());
  }

  void name_columns() {
    if (header_.size() != rows_[0].size()) {
      throw Refusal("the header on line {} has {} labels for {} columns",
                    line_of(grid_.text, header_[0]), header_.size(), rows_[0].size());
    }
    sheet_.column_names = to_names(grid_, header_);
    sheet_.advice = fmt::format("; line {} was read as a header", line_of(grid_.text, header_[0]));
  }

  void advise() {
    if (rows_.size() < 2 || request_.shape != Shape::square) return;
    if (are_counting(rows_[0]) && rows_.size() == rows_[0].size() + 1) {
      sheet_.advice = "; if the first row is a header, add --labels header";
    } else if (are_counting(first_cells(rows_)) && rows_.size() + 1 == rows_[0].size()) {
      sheet_.advice = fmt::format("; if the first column numbers the rows, add --labels {}",
                                  header_.empty() ? "index" : "both");
    }
  }

  Grid& grid_;
  std::vector<Row>& rows_;
  const TableRequest& request_;
  Row header_;
  Sheet sheet_;
};

}  // namespace

Sheet strip_labels(Grid& grid, const TableRequest& request) {
  return LabelStripper(grid, request).strip();
}

void check_same_order(const std::vector<std::string>& a, const std::vector<std::string>& b,
                      std::string_view what) {
  const std::set<std::string_view> in_b(b.begin(), b.end());
  for (std::size_t k = 0; k < std::min(a.size(), b.size()); ++k) {
    if (a[k] != b[k] && in_b.contains(a[k])) {
      throw Refusal("{} name the neurons in different orders: number {} is {} and {}", what, k + 1,
                    quote(a[k]), quote(b[k]));
    }
  }
}

}  // namespace hopcube::io
