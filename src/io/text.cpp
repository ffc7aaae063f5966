#include "hopcube/io/text.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "hopcube/model/names.hpp"

namespace hopcube {

std::string with_commas(std::uint64_t count) { return fmt::format("{}", fmt::group_digits(count)); }

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string counted_neurons(std::size_t neurons, Alphabet alphabet) {
  return counted(neurons, fmt::format("{} neuron", to_name(alphabet)));
}

std::string percent(std::uint64_t part, std::uint64_t whole) {
  const double share = 100 * static_cast<double>(part) / static_cast<double>(whole);
  if (part != 0 && share < 0.05) return "<0.1%";
  if (part != whole && share >= 99.95) return ">99.9%";
  return fmt::format("{:.1f}%", share);
}

std::string format_duration(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", seconds);
  if (seconds < 100 * 60) return fmt::format("{:.0f} min", seconds / 60);
  if (seconds < 48 * 3600) return fmt::format("{:.1f} h", seconds / 3600);
  return fmt::format("{:.0f} days", seconds / (24 * 3600));
}

std::string format_columns(const std::vector<std::vector<std::string>>& rows, bool ragged_end) {
  const auto characters = [](std::string_view utf8) -> std::size_t {
    return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; });
  };
  constexpr std::size_t widest = 160;
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t k = 0; k < row.size(); ++k)
      widths[k] = std::clamp(characters(row[k]), widths[k], widest);
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t k = 0; k < row.size(); ++k) {
      const bool padded = !ragged_end || k + 1 < widths.size();
      const std::size_t padding = padded ? widths[k] - std::min(widths[k], characters(row[k])) : 0;
      text.append((k > 0 ? 2 : 0) + padding, ' ');
      text += row[k];
    }
    text += '\n';
  }
  return text;
}

}  // namespace hopcube
