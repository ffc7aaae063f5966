// Visits one state of each orbit, a block at a time. Within a block the high spins are fixed, so an
// energy is a table entry for the low spins plus a term that is linear in them, built by doubling.
// Energies on a short grid are counted in an array; any others are sorted.
#include "hopcube/minima/spectrum.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "hopcube/model/refusal.hpp"
#include "hopcube/runtime/parallel.hpp"

#include "minima/exact_fields.hpp"

namespace hopcube {
namespace minima {
namespace {

using Lines = std::vector<Spectrum::Line>;

/// Gives the *heights* of states: their energies above that of the state with every spin low, in
/// steps. `Height` must hold four times the span of the heights.
template <class Height>
class Blocks {
 public:
  Blocks(const SpinSystem& system, const Integer& step)
      : size_(system.size()),
        fixed_(system.symmetry() / 2),
        low_(std::min<std::size_t>(size_ - fixed_, 12)) {
    for (std::size_t i = 0; i < size_; ++i) {
      Integer field = system.biases[i];
      for (std::size_t j = 0; j < size_; ++j) {
        field -= system.weight(i, j);
        pair_.push_back(static_cast<Height>(4 * system.weight(i, j) / step));
      }
      single_.push_back(static_cast<Height>(2 * field / step));
    }
    for (StateIndex low = 0; low < StateIndex{1} << low_; ++low)
      table_.push_back(height(low << fixed_));
  }

  std::uint64_t count() const { return std::uint64_t{1} << (size_ - fixed_ - low_); }

  void fill(std::uint64_t block, std::vector<Height>& heights) const {
    const StateIndex others = block << (fixed_ + low_) | ((StateIndex{1} << fixed_) - 1);
    heights.resize(table_.size());
    heights[0] = height(others);
    for (std::size_t k = 0, half = 1; k < low_; ++k, half *= 2) {
      const Height rise = pairs_with(fixed_ + k, others);
      for (std::size_t x = 0; x < half; ++x) heights[half + x] = heights[x] + rise;
    }
    for (std::size_t x = 0; x < table_.size(); ++x) heights[x] += table_[x];
  }

 private:
  Height pairs_with(std::size_t spin, StateIndex high) const {
    Height sum = 0;
    for (; high != 0; high &= high - 1) sum += pair_[spin * size_ + std::countr_zero(high)];
    return sum;
  }

  Height height(StateIndex high) const {
    Height sum = 0;
    for (; high != 0; high &= high - 1) {
      const auto spin = static_cast<std::size_t>(std::countr_zero(high));
      sum += single_[spin] + pairs_with(spin, high);
    }
    return sum;
  }

  std::size_t size_;
  std::size_t fixed_;
  std::size_t low_;
  /// What raising one spin adds, and what two raised spins add beyond that.
  std::vector<Height> single_;
  std::vector<Height> pair_;
  std::vector<Height> table_;
};

/// Requires every height to be within `reach` of zero.
Lines count_on_grid(const Blocks<std::int32_t>& blocks, std::int32_t reach,
                    const Resources& resources) {
  const std::size_t width = 2 * static_cast<std::size_t>(reach) + 1;
  std::vector<std::vector<std::uint64_t>> counts(resources.thread_count());
  parallel_for(resources, "spectrum", blocks.count(), [&](std::uint64_t block, std::size_t worker) {
    std::vector<std::int32_t> heights;
    blocks.fill(block, heights);
    counts[worker].resize(width);
    std::uint64_t* const at_zero = counts[worker].data() + reach;
    for (const std::int32_t height : heights) ++at_zero[height];
  });
  Lines lines;
  for (std::size_t k = 0; k < width; ++k) {
    std::uint64_t count = 0;
    for (const auto& own : counts) count += own.empty() ? 0 : own[k];
    if (count > 0) lines.push_back({static_cast<std::int64_t>(k) - reach, count});
  }
  return lines;
}

template <class Height>
using Runs = std::vector<std::pair<Height, std::uint64_t>>;

/// Sorts, and adds up equal heights. The first `sorted` are in order already.
template <class Height>
void compact(Runs<Height>& runs, std::size_t sorted) {
  const auto middle = runs.begin() + static_cast<std::ptrdiff_t>(sorted);
  const auto lower = [](const auto& a, const auto& b) { return a.first < b.first; };
  std::sort(middle, runs.end(), lower);
  std::inplace_merge(runs.begin(), middle, runs.end(), lower);
  std::size_t last = 0;
  for (std::size_t k = 1; k < runs.size(); ++k) {
    if (runs[k].first == runs[last].first) {
      runs[last].second += runs[k].second;
    } else {
      runs[++last] = runs[k];
    }
  }
  runs.resize(std::min(runs.size(), last + 1));
}

template <class Height>
Lines count_by_sorting(const Blocks<Height>& blocks, const Resources& resources) {
  struct Share {
    Runs<Height> runs;
    std::size_t sorted = 0;
  };
  std::vector<Share> shares(resources.thread_count());
  parallel_for(resources, "spectrum", blocks.count(), [&](std::uint64_t block, std::size_t worker) {
    auto& [runs, sorted] = shares[worker];
    std::vector<Height> heights;
    blocks.fill(block, heights);
    for (const Height& height : heights) runs.emplace_back(height, 1);
    if (runs.size() < 2 * sorted) return;
    compact(runs, sorted);
    sorted = runs.size();
  });
  Runs<Height> all;
  for (Share& share : shares) {
    const std::size_t sorted = all.size();
    all.insert(all.end(), share.runs.begin(), share.runs.end());
    share = {};
    compact(all, sorted);
  }
  Lines lines;
  lines.reserve(all.size());
  for (const auto& [height, count] : all) lines.push_back({Integer(height), count});
  return lines;
}

/// At least the number of distinct energies: no more than the product over the weights' sizes of
/// (how often each occurs, plus 1), nor than the points of the grid, nor than the orbits.
double most_energies(const SpinSystem& system, const Integer& reach) {
  std::map<Integer, double> occurrences;
  for (std::size_t i = 0; i < system.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      const Integer& weight = j < i ? system.weight(i, j) : system.biases[i];
      if (weight != 0) ++occurrences[abs(weight)];
    }
  }
  double product = 1;
  for (const auto& [size, times] : occurrences) product *= times + 1;
  const double orbits =
      std::ldexp(1.0, static_cast<int>(system.size())) / static_cast<double>(system.symmetry());
  return std::min({product, to_double({reach + 1}), orbits});
}

Lines count_heights(const SpinSystem& system, const Integer& step, const Resources& resources) {
  Integer reach = 0;
  for (const Integer& weight : system.weights) reach += abs(weight);
  for (const Integer& bias : system.biases) reach += 2 * abs(bias);
  reach /= step;
  const double energies = most_energies(system, reach);
  const auto threads = static_cast<double>(resources.thread_count());
  if (reach < (1 << 24) && reach < 64 * static_cast<std::int64_t>(energies)) {
    resources.require_memory(to_double({reach}) * (16 * threads + 96), "the spectrum");
    return count_on_grid({system, step}, static_cast<std::int32_t>(reach), resources);
  }
  const std::size_t bits = magnitude_bits(reach + 1);
  const double bytes_per_run = bits < 120 ? 32 : 64 + static_cast<double>(bits) / 4;
  resources.require_memory(energies * (bytes_per_run * 4 + 48),
                           fmt::format("a spectrum of up to {:.3g} values", energies));
  if (bits < 120) return count_by_sorting<__int128>({system, step}, resources);
  return count_by_sorting<Integer>({system, step}, resources);
}

}  // namespace
}  // namespace minima

Spectrum spectrum(const Network& network, const Resources& resources) {
  if (network.parts() > max_spectrum_parts) {
    throw Refusal(
        "the spectrum of 2^{} states is out of reach: the limit is 2^{}; --levels finds the lowest "
        "values",
        network.parts(), max_spectrum_parts);
  }
  const minima::SpinForm form(network, false);
  const Integer step = form.system.energy_step();
  const Rational all_low = form.value(minima::ExactFields(form.system).energy());
  Spectrum result{minima::count_heights(form.system, step, resources), all_low.denominator};
  const std::size_t orbit = form.system.symmetry();
  for (Spectrum::Line& line : result.lines) {
    line.numerator = all_low.numerator + line.numerator * step;
    line.count *= orbit;
  }
  return result;
}

}  // namespace hopcube
