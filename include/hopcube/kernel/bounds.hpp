// The single-precision loops behind the bounds of the module `minima`. None of them decides an
// answer: their callers add a margin for rounding and check what survives exactly.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace hopcube {

/// A square matrix of floats, with rows and columns padded so that loops may run past `size`.
class FloatSquare {
 public:
  static constexpr std::size_t padding = 32;

  /// Keeps the storage, and leaves the entries unspecified but finite.
  void resize(std::size_t size) {
    size_ = size;
    stride_ = (size + padding - 1) / padding * padding;
    if (entries_.size() < stride_ * stride_) entries_.resize(stride_ * stride_);
  }

  std::size_t size() const { return size_; }
  std::size_t stride() const { return stride_; }
  float* operator[](std::size_t row) { return &entries_[row * stride_]; }
  const float* operator[](std::size_t row) const { return &entries_[row * stride_]; }

 private:
  std::size_t size_ = 0;
  std::size_t stride_ = 0;
  std::vector<float> entries_;
};

/// The length of the vector that stands for a spin in the semidefinite relaxation.
constexpr std::size_t relaxation_rank = 8;

/// One over-relaxed sweep of the mixing method (Wang, Chang and Kolter): turns each spin's unit
/// vector against its field, which lowers the sum of w(i, j) <v(i), v(j)>. `weights` is symmetric
/// with a zero diagonal. `duals` receives the length of each field.
void mix_vectors(const FloatSquare& weights, std::span<float> vectors, std::span<float> duals);

struct FactorNorms {
  /// The sum of the squares of the entries.
  double trace = 0;
  /// The sum over the rows of (the sum of the absolute entries) squared.
  double spread = 0;
};

/// Replaces the lower triangle of a symmetric A by a lower triangular R such that R'R equals A off
/// the diagonal. The diagonal of A is only a guide: it is raised wherever a pivot would be small.
FactorNorms factor_with_shifts(FloatSquare& matrix);

/// Assignments of signs to the first spins, as bits that are set for -1, each with the sum of
/// the squares of as many entries of R s.
struct Frontier {
  std::size_t count = 0;
  std::vector<std::uint32_t> signs;
  std::vector<float> costs;
};

/// Fills `next` with both extensions of each assignment to spin `level`, below 32, whose cost
/// stays within `radius`. `row` is that spin's row of R.
void extend_frontier(const Frontier& frontier, const float* row, std::size_t level, float radius,
                     Frontier& next);

}  // namespace hopcube
