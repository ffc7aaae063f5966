// The semidefinite relaxation, its Cholesky factor and the sphere decoder's breadth-first step.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "hopcube/kernel/bounds.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/bounds_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernel/lane_packer-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hopcube::HWY_NAMESPACE {

constexpr std::size_t rows_at_once = 4;

/// The fields of four spins, which share each load of a vector.
template <std::size_t Rank>
HWY_INLINE void gather_fields(const FloatSquare& weights, std::size_t first, const float* vectors,
                              float* fields) {
  const hn::CappedTag<float, Rank> d;
  const float* const w = weights[first];
  const std::size_t stride = weights.stride();
  for (std::size_t lane = 0; lane < Rank; lane += hn::Lanes(d)) {
    auto a = hn::Zero(d), b = a, c = a, e = a;
    for (std::size_t j = 0; j < weights.size(); ++j) {
      const auto v = hn::LoadU(d, vectors + j * Rank + lane);
      a = hn::MulAdd(hn::Set(d, w[j]), v, a);
      b = hn::MulAdd(hn::Set(d, w[j + stride]), v, b);
      c = hn::MulAdd(hn::Set(d, w[j + 2 * stride]), v, c);
      e = hn::MulAdd(hn::Set(d, w[j + 3 * stride]), v, e);
    }
    hn::StoreU(a, d, fields + lane);
    hn::StoreU(b, d, fields + lane + Rank);
    hn::StoreU(c, d, fields + lane + 2 * Rank);
    hn::StoreU(e, d, fields + lane + 3 * Rank);
  }
}

/// The inner product, in every lane.
template <std::size_t Rank>
HWY_INLINE auto inner_product(const float* a, const float* b) {
  const hn::CappedTag<float, Rank> d;
  auto sum = hn::Mul(hn::LoadU(d, a), hn::LoadU(d, b));
  for (std::size_t lane = hn::Lanes(d); lane < Rank; lane += hn::Lanes(d)) {
    sum = hn::MulAdd(hn::LoadU(d, a + lane), hn::LoadU(d, b + lane), sum);
  }
  return hn::SumOfLanes(d, sum);
}

/// Turns a vector to its best direction and some way past it. Returns the length of the field.
template <std::size_t Rank>
HWY_INLINE float turn_vector(const float* field, float* vector, float* change) {
  constexpr float past = 0.5F;
  const hn::CappedTag<float, Rank> d;
  const auto square = hn::Add(inner_product<Rank>(field, field), hn::Set(d, 1e-12F));
  const auto inverse = hn::ApproximateReciprocalSqrt(square);
  const auto pull = hn::Mul(inverse, hn::Set(d, -1 - past));
  // The squared length of pull * field - past * vector.
  const auto length =
      hn::NegMulAdd(hn::Mul(inner_product<Rank>(field, vector), hn::Set(d, 2 * past)), pull,
                    hn::Set(d, (1 + past) * (1 + past) + past * past));
  const auto shrink = hn::ApproximateReciprocalSqrt(length);
  for (std::size_t lane = 0; lane < Rank; lane += hn::Lanes(d)) {
    const auto old = hn::LoadU(d, vector + lane);
    const auto turned = hn::Mul(
        hn::MulSub(pull, hn::LoadU(d, field + lane), hn::Mul(hn::Set(d, past), old)), shrink);
    hn::StoreU(turned, d, vector + lane);
    hn::StoreU(hn::Sub(turned, old), d, change + lane);
  }
  return hn::GetLane(hn::Mul(square, inverse));
}

template <std::size_t Rank>
void sweep_at_rank(const FloatSquare& weights, float* vectors, float* duals) {
  const hn::CappedTag<float, Rank> d;
  std::array<float, rows_at_once * Rank> fields;
  std::array<float, Rank> change;
  for (std::size_t first = 0; first < weights.size(); first += rows_at_once) {
    gather_fields<Rank>(weights, first, vectors, fields.data());
    const std::size_t rows = std::min(rows_at_once, weights.size() - first);
    for (std::size_t row = 0; row < rows; ++row) {
      const std::size_t i = first + row;
      duals[i] = turn_vector<Rank>(&fields[row * Rank], vectors + i * Rank, change.data());
      for (std::size_t later = row + 1; later < rows_at_once; ++later) {
        const auto weight = hn::Set(d, weights[i][first + later]);
        for (std::size_t lane = 0; lane < Rank; lane += hn::Lanes(d)) {
          float* const field = &fields[later * Rank + lane];
          hn::StoreU(hn::MulAdd(weight, hn::LoadU(d, &change[lane]), hn::LoadU(d, field)), d,
                     field);
        }
      }
    }
  }
}

void sweep_vectors(const FloatSquare& weights, std::span<float> vectors, float* duals) {
  const bool high = vectors.size() == weights.size() * high_rank;
  (high ? sweep_at_rank<high_rank> : sweep_at_rank<low_rank>)(weights, vectors.data(), duals);
}

/// Takes from row k what the finished rows below it account for.
HWY_INLINE void eliminate_below(FloatSquare& matrix, std::size_t k) {
  const UpToEight d;
  const std::size_t lanes = hn::Lanes(d);
  const std::size_t stride = matrix.stride();
  for (std::size_t column = 0; column <= k; column += 4 * lanes) {
    float* const out = matrix[k] + column;
    auto a = hn::LoadU(d, out), b = hn::LoadU(d, out + lanes);
    auto c = hn::LoadU(d, out + 2 * lanes), e = hn::LoadU(d, out + 3 * lanes);
    const float* row = matrix[k];
    for (std::size_t below = k + 1; below < matrix.size(); ++below) {
      row += stride;
      const auto factor = hn::Set(d, row[k]);
      a = hn::NegMulAdd(factor, hn::LoadU(d, row + column), a);
      b = hn::NegMulAdd(factor, hn::LoadU(d, row + column + lanes), b);
      c = hn::NegMulAdd(factor, hn::LoadU(d, row + column + 2 * lanes), c);
      e = hn::NegMulAdd(factor, hn::LoadU(d, row + column + 3 * lanes), e);
    }
    hn::StoreU(a, d, out);
    hn::StoreU(b, d, out + lanes);
    hn::StoreU(c, d, out + 2 * lanes);
    hn::StoreU(e, d, out + 3 * lanes);
  }
}

FactorNorms factor_rows(FloatSquare& matrix, float floor) {
  const UpToEight d;
  FactorNorms norms;
  for (std::size_t k = matrix.size(); k-- > 0;) {
    eliminate_below(matrix, k);
    float* const row = matrix[k];
    const float wanted = row[k];
    auto squares = hn::Zero(d), sizes = squares;
    for (std::size_t column = 0; column < k; column += hn::Lanes(d)) {
      const auto entries =
          hn::IfThenElseZero(hn::FirstN(d, k - column), hn::LoadU(d, row + column));
      squares = hn::MulAdd(entries, entries, squares);
      sizes = hn::Add(sizes, hn::Abs(entries));
    }
    const float square = hn::GetLane(hn::SumOfLanes(d, squares));
    const float pivot = std::max({wanted, floor * std::sqrt(square), 0x1p-20F});
    const float root = std::sqrt(pivot);
    const float inverse = 1 / root;
    for (std::size_t column = 0; column <= (k | (FloatSquare::padding - 1));
         column += hn::Lanes(d)) {
      const auto scaled = hn::Mul(hn::LoadU(d, row + column), hn::Set(d, inverse));
      hn::StoreU(hn::IfThenElseZero(hn::FirstN(d, k - std::min(k, column)), scaled), d,
                 row + column);
    }
    row[k] = root;
    const double size = root + hn::GetLane(hn::SumOfLanes(d, sizes)) * inverse;
    norms.trace += pivot + square * inverse * inverse;
    norms.spread += size * size;
  }
  return norms;
}

/// A row's signed sum over the spins decided so far, looked up a few spins at a time. A table is
/// as long as a vector, which makes a lookup one permutation.
class SignedSums {
 public:
  SignedSums(const float* row, std::size_t spins) : tables_((spins + width - 1) / width) {
    for (std::size_t table = 0; table < tables_; ++table) {
      const auto entry = [&](std::size_t k) {
        return table * width + k < spins ? row[table * width + k] : 0;
      };
      const float a = entry(0), b = entry(1), c = width > 2 ? entry(2) : 0;
      const std::array sums{a + b + c, b - a + c, a - b + c, -a - b + c,
                            a + b - c, b - a - c, a - b - c, -a - b - c};
      std::copy_n(sums.begin(), length, &sums_[table * length]);
    }
  }

  /// For a vector of assignments, whose words lie `stride` apart.
  HWY_INLINE auto operator()(const std::int32_t* words, std::size_t stride) const {
    const UpToEight d;
    const hn::RebindToSigned<UpToEight> di;
    auto sum = hn::Zero(d);
    for (std::size_t table = 0; table < tables_; words += stride) {
      auto signs = hn::LoadU(di, words);
      const std::size_t end = std::min(tables_, table + Frontier::word_bits / width);
      for (; table < end; ++table, signs = hn::ShiftRight<width>(signs)) {
        const auto index = hn::And(signs, hn::Set(di, length - 1));
        const float* const sums = &sums_[table * length];
#if HWY_TARGET == HWY_SCALAR || HWY_HAVE_SCALABLE
        sum = hn::Add(sum, hn::GatherIndex(d, sums, index));
#else
        sum = hn::Add(sum, hn::TableLookupLanes(hn::LoadU(d, sums), hn::IndicesFromVec(d, index)));
#endif
      }
    }
    return sum;
  }

 private:
  static constexpr int width = hn::MaxLanes(UpToEight()) == 8 ? 3 : 2;
  static constexpr std::size_t length = 1 << width;

  std::size_t tables_;
  std::array<float, Frontier::max_spins / width * length> sums_;
};

void extend_assignments(const Frontier& frontier, const float* row, std::size_t level, float radius,
                        Frontier& next) {
  const UpToEight d;
  const hn::RebindToSigned<UpToEight> di;
  const std::size_t last_word = level / Frontier::word_bits;
  const int bit = static_cast<int>(level % Frontier::word_bits);
  next.make_room(2 * frontier.count, level + 1);
  // Local copies, because a vector store may alias anything.
  const std::int32_t* const words = frontier.words.data();
  const float* const costs = frontier.costs.data();
  std::int32_t* const next_words = next.words.data();
  float* const next_costs = next.costs.data();
  const std::size_t total = frontier.count, stride = frontier.stride, next_stride = next.stride;
  const auto pivot = hn::Set(d, row[level]);
  const SignedSums sums(row, level);
  std::size_t count = 0;
  for (std::size_t at = 0; at < total; at += hn::Lanes(d)) {
    const auto so_far = hn::IfThenElse(hn::FirstN(d, total - at), hn::LoadU(d, costs + at),
                                       hn::Set(d, std::numeric_limits<float>::infinity()));
    const auto keep = [&](auto entry, auto last) HWY_ATTR {
      const auto cost = hn::MulAdd(entry, entry, so_far);
      const LanePacker within(hn::Lt(cost, hn::Set(d, radius)));
      within.store(cost, next_costs + count);
      within.store(last, next_words + last_word * next_stride + count);
      for (std::size_t word = 0; word < last_word; ++word) {
        within.store(hn::LoadU(di, words + word * stride + at),
                     next_words + word * next_stride + count);
      }
      count += within.count();
    };
    const auto sum = sums(words + at, stride);
    const auto last = bit == 0 ? hn::Zero(di) : hn::LoadU(di, words + last_word * stride + at);
    keep(hn::Add(sum, pivot), last);
    keep(hn::Sub(sum, pivot), hn::Or(last, hn::Set(di, 1 << bit)));
  }
  next.count = count;
}

}  // namespace hopcube::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hopcube {

HWY_EXPORT(sweep_vectors);
HWY_EXPORT(factor_rows);
HWY_EXPORT(extend_assignments);

void mix_vectors(const FloatSquare& weights, std::span<float> vectors, std::span<float> duals) {
  HWY_DYNAMIC_DISPATCH(sweep_vectors)(weights, vectors, duals.data());
}

FactorNorms factor_with_shifts(FloatSquare& matrix, float floor) {
  return HWY_DYNAMIC_DISPATCH(factor_rows)(matrix, floor);
}

void extend_frontier(const Frontier& frontier, const float* row, std::size_t level, float radius,
                     Frontier& next) {
  HWY_DYNAMIC_DISPATCH(extend_assignments)(frontier, row, level, radius, next);
}

}  // namespace hopcube
#endif
