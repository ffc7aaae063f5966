#include "minima/subproblem.hpp"

#include <algorithm>
#include <cmath>
#include <random>

namespace hopcube::minima {
namespace {

constexpr unsigned rounded_bits = 30;

std::vector<float> random_unit_vectors(std::size_t count, std::size_t rank) {
  std::minstd_rand random;
  std::vector<float> vectors(count * rank);
  const float entry = 1 / std::sqrt(static_cast<float>(rank));
  for (float& x : vectors) x = (random() >> 15 & 1) != 0 ? entry : -entry;
  return vectors;
}

}  // namespace

Subproblem::Subproblem(const SpinSystem& system)
    : system_(&system),
      members_(1),
      base_(Spins::first(system.size())),
      vectors_(random_unit_vectors(system.size() + 1, rank_)) {
  for (std::size_t spin = 0; spin < system.size(); ++spin) members_.push_back(Spins::only(spin));
  round_weights();
}

void Subproblem::raise_rank() {
  rank_ = high_rank;
  vectors_ = random_unit_vectors(groups(), rank_);
}

void Subproblem::round_weights() {
  const std::size_t n = system_->size();
  stride_ = groups();
  std::vector<std::size_t> group_of(n);
  for (std::size_t group = 0; group < groups(); ++group) {
    members_[group].for_each([&](std::size_t spin) { group_of[spin] = group; });
  }
  std::vector<Integer> exact(stride_ * stride_);
  origin_ = 0;
  const auto add = [&](std::size_t a, std::size_t b, const Integer& weight, bool alike) {
    Integer& sum = a == b ? origin_ : exact[std::max(a, b) * stride_ + std::min(a, b)];
    sum += alike ? weight : -weight;
  };
  for (std::size_t i = 0; i < n; ++i) {
    add(group_of[i], 0, system_->biases[i], base_[i]);
    for (std::size_t j = 0; j < i; ++j) {
      add(group_of[i], group_of[j], system_->weight(i, j), base_[i] == base_[j]);
    }
  }
  Integer total = 1;
  for (const Integer& weight : exact) total += abs(weight);
  shift_ = std::max(static_cast<unsigned>(magnitude_bits(total)), rounded_bits) - rounded_bits;
  offset_ = error_ = 0;
  cuts_.clear();
  weights_.assign(exact.size(), 0);
  for (std::size_t a = 0; a < groups(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const Integer& weight = exact[a * stride_ + b];
      if (weight == 0) continue;
      weights_[a * stride_ + b] = weights_[b * stride_ + a] =
          weight.sign() * static_cast<std::int32_t>(abs(weight) >> shift_);
      if (lsb(abs(weight)) < shift_) ++error_;
    }
  }
}

Spins Subproblem::state(std::span<const std::uint16_t> negative) const {
  Spins state = base_;
  bool mirrored = false;
  for (const std::size_t group : negative) {
    state ^= members_[group];
    mirrored = mirrored || group == 0;
  }
  if (mirrored) {
    for (const Spins& members : members_) state ^= members;
  }
  return state;
}

double Subproblem::to_units(const Integer& energy) const {
  // Far beyond any sum of rounded weights, and exact as a double.
  constexpr double far = 0x1p40;
  const Integer units = abs(energy) >> shift_;
  const double size =
      units < std::int64_t{1} << 40 ? static_cast<double>(static_cast<std::int64_t>(units)) : far;
  return energy.sign() * size + (shift_ > 0 ? 1 : 0);
}

double Subproblem::rounded_bound(const Integer& energy) const {
  return to_units(energy - origin_) + static_cast<double>(error_ - offset_);
}

void Subproblem::merge(std::size_t a, std::size_t b, bool opposite) {
  if (a > b) std::swap(a, b);
  const std::size_t last = groups() - 1;
  const auto row = [&](std::size_t group) { return &weights_[group * stride_]; };
  const std::int32_t sign = opposite ? -1 : 1;
  offset_ += sign * row(a)[b];
  for (std::size_t k = 0; k <= last; ++k) row(a)[k] += sign * row(b)[k];
  row(a)[a] = 0;
  for (std::size_t k = 0; k <= last; ++k) row(k)[a] = row(a)[k];
  if (opposite) base_ ^= members_[b];
  members_[a] ^= members_[b];
  if (b != last) {
    for (std::size_t k = 0; k < last; ++k) row(b)[k] = row(k)[b] = k == b ? 0 : row(last)[k];
    members_[b] = members_[last];
    std::copy_n(&vectors_[last * rank_], rank_, &vectors_[b * rank_]);
  }
  merge_cuts(cuts_, a, b, opposite, last);
  members_.pop_back();
  vectors_.resize(last * rank_);
  if (8 * groups() < 7 * stride_) close_gaps();
}

void Subproblem::close_gaps() {
  for (std::size_t group = 1; group < groups(); ++group) {
    std::ranges::copy(weights(group), &weights_[group * groups()]);
  }
  stride_ = groups();
  weights_.resize(stride_ * stride_);
}

void Subproblem::fix(std::size_t spin, bool high) {
  const auto group = std::find(members_.begin() + 1, members_.end(), Spins::only(spin));
  merge(0, static_cast<std::size_t>(group - members_.begin()), high != base_[spin]);
}

void Subproblem::satisfy_heaviest(std::size_t group) {
  const auto row = weights(group);
  const auto partner =
      std::ranges::max_element(row, {}, [](std::int32_t w) { return std::abs(w); });
  merge(group, static_cast<std::size_t>(partner - row.begin()), *partner > 0);
}

bool Subproblem::simplify_once(const Integer& cutoff, const Integer& window) {
  // Flipping a group gains twice its heavy weight less its others, all known to within the error.
  const double needed = to_units(window) / 2 + static_cast<double>(error_);
  const std::size_t before = groups();
  double total = 0;
  std::pair<std::int32_t, std::size_t> heaviest_of_all;
  for (std::size_t group = 0; group < groups(); ++group) {
    std::int32_t sum = 0;
    std::int32_t heaviest = 0;
    for (const std::int32_t weight : weights(group)) {
      sum += std::abs(weight);
      heaviest = std::max(heaviest, std::abs(weight));
    }
    total += sum / 2.0;
    heaviest_of_all = std::max(heaviest_of_all, {heaviest, group});
    if (heaviest - (sum - heaviest) > needed) satisfy_heaviest(group);
  }
  if (groups() < before) return true;
  // An unsatisfied weight costs twice its size, counted from the energy with all of them satisfied.
  const auto [heaviest, group] = heaviest_of_all;
  if (heaviest > 0 && 2.0 * heaviest - total > rounded_bound(cutoff)) {
    satisfy_heaviest(group);
    return true;
  }
  if (error_ == 0 || total >= 1 << (rounded_bits - 9)) return false;
  round_weights();
  return true;
}

void Subproblem::simplify(const Integer& cutoff, const Integer& window) {
  while (simplify_once(cutoff, window)) {
  }
}

}  // namespace hopcube::minima
