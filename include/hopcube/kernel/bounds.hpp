// The single-precision loops behind the bounds of the module `minima`. None of them decides an
// answer: their callers add a margin for rounding and check what survives exactly.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <vector>

namespace hopcube {

/// Storage on cache lines, so that no vector straddles two.
template <class T>
struct LineAllocator {
  using value_type = T;

  friend bool operator==(LineAllocator, LineAllocator) = default;
  T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), line));
  }
  void deallocate(T* memory, std::size_t /*count*/) { ::operator delete(memory, line); }
  static constexpr std::align_val_t line{64};
};

template <class T>
using AlignedVector = std::vector<T, LineAllocator<T>>;

/// A square matrix of floats, with rows and columns padded so that loops may run past `size`.
class FloatSquare {
 public:
  static constexpr std::size_t padding = 32;

  /// Keeps the storage, and leaves the entries unspecified but finite.
  void resize(std::size_t size) {
    size_ = size;
    stride_ = (size + padding - 1) / padding * padding;
    entries_.resize(std::max(entries_.size(), (stride_ + 1) * stride_));
  }

  void clear() { std::fill(entries_.begin(), entries_.end(), 0.0F); }

  std::size_t size() const { return size_; }
  std::size_t stride() const { return stride_; }
  float* operator[](std::size_t row) { return &entries_[row * stride_]; }
  const float* operator[](std::size_t row) const { return &entries_[row * stride_]; }

 private:
  std::size_t size_ = 0;
  std::size_t stride_ = 0;
  AlignedVector<float> entries_;
};

/// The length of the vector that stands for a spin in the semidefinite relaxation: the low one, or
/// the high one that triangle inequalities need.
constexpr std::size_t low_rank = 8;
constexpr std::size_t high_rank = 16;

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
/// the diagonal. The diagonal of A is only a guide: a pivot is raised to at least `floor`
/// times the length of its row. After an overflow the norms are not finite.
FactorNorms factor_with_shifts(FloatSquare& matrix, float floor);

/// Assignments of signs to the first spins, each with its *cost*: the sum of the squares of as many
/// entries of R s.
struct Frontier {
  /// A multiple of both 2 and 3, the numbers of spins that are looked up at once.
  static constexpr std::size_t word_bits = 30;
  static constexpr std::size_t max_spins = 18 * word_bits;

  std::size_t count = 0;
  std::size_t stride = 0;
  /// The first word of every assignment, then `stride` later the second. A set bit is -1.
  std::vector<std::int32_t> words;
  std::vector<float> costs;

  /// Leaves the contents unspecified, with a vector's worth of padding.
  void make_room(std::size_t assignments, std::size_t spins) {
    stride = assignments + FloatSquare::padding;
    costs.resize(std::max(costs.size(), stride));
    words.resize(std::max(words.size(), stride * (spins / word_bits + 1)));
  }

  /// Calls `visit` with each of the first `spins` that is -1 in an assignment.
  template <class Visit>
  void for_each_negative(std::size_t assignment, std::size_t spins, Visit visit) const {
    for (std::size_t first = 0; first < spins; first += word_bits, assignment += stride) {
      for (auto rest = static_cast<std::uint32_t>(words[assignment]); rest != 0; rest &= rest - 1) {
        visit(first + static_cast<std::size_t>(std::countr_zero(rest)));
      }
    }
  }
};

/// Fills `next` with both extensions of each assignment to spin `level` whose cost
/// stays below `radius`. `row` is that spin's row of R.
void extend_frontier(const Frontier& frontier, const float* row, std::size_t level, float radius,
                     Frontier& next);

}  // namespace hopcube
