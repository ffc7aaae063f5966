// A node of the branch and bound: spins merged into groups that flip as one.
//
// Group 0 holds an extra spin that is always +1, so that the biases are its weights and fixing a
// spin is merging it with group 0. The weights between groups are the exact ones shifted right
// until their sizes sum to less than 2^30, and every later step on them is exact. A state's energy
// is therefore `origin + 2^shift * (offset + the energy of the groups' signs)`, to within `error`
// units.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "minima/spin_system.hpp"
#include "minima/triangle_cuts.hpp"

namespace hopcube::minima {

class Subproblem {
 public:
  /// Every state of the system, which must outlive the subproblem.
  explicit Subproblem(const SpinSystem& system);

  std::size_t groups() const { return members_.size(); }
  std::span<const std::int32_t> weights(std::size_t group) const {
    return {&weights_[group * stride_], groups()};
  }
  /// The relaxation's vector for each group, and its cuts, kept as the start for the next node.
  std::span<float> vectors() { return vectors_; }
  std::span<const float> vector(std::size_t group) const {
    return {&vectors_[group * rank_], rank_};
  }
  std::vector<TriangleCut>& cuts() { return cuts_; }
  const std::vector<TriangleCut>& cuts() const { return cuts_; }
  /// Starts the vectors afresh, at the rank that cuts require.
  void raise_rank();

  /// The state in which the `negative` groups are -1. Group 0 may be among them.
  Spins state(std::span<const std::uint16_t> negative) const;

  /// A number that the energy of the groups' signs cannot exceed in a state of at most `energy`.
  double rounded_bound(const Integer& energy) const;

  /// Keeps the states in which the two groups have the same sign, or opposite signs. The last group
  /// takes the number that falls free.
  void merge(std::size_t a, std::size_t b, bool opposite);
  /// Keeps the states with this value of a spin that is still in a group of its own.
  void fix(std::size_t spin, bool high);

  /// Merges along each weight so heavy that a state which leaves it unsatisfied lies above
  /// `cutoff`, or more than `window` above another state. Rounds afresh once only light weights are
  /// left.
  void simplify(const Integer& cutoff, const Integer& window);

 private:
  /// Whether anything changed.
  bool simplify_once(const Integer& cutoff, const Integer& window);
  void satisfy_heaviest(std::size_t group);
  void round_weights();
  /// Packs the rows that are left, which keeps copies small.
  void close_gaps();
  /// At least `energy` in rounded units.
  double to_units(const Integer& energy) const;

  const SpinSystem* system_;
  std::vector<Spins> members_;
  /// The state in which every group is +1.
  Spins base_;
  std::size_t stride_ = 0;
  std::vector<std::int32_t> weights_;
  std::size_t rank_ = low_rank;
  std::vector<float> vectors_;
  std::vector<TriangleCut> cuts_;
  Integer origin_;
  unsigned shift_ = 0;
  std::int64_t offset_ = 0;
  std::int64_t error_ = 0;
};

}  // namespace hopcube::minima
