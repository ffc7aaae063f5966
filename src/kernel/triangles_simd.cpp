#include <algorithm>
#include <cmath>

#include "hopcube/kernel/triangles.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/triangles_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hopcube::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using UpToRank = hn::CappedTag<float, high_rank>;

void triangle_violations(std::span<const Triangle> triangles, const float* vectors,
                         float* violations) {
  const UpToRank d;
  for (const auto& [spins, signs] : triangles) {
    auto square = hn::Zero(d);
    for (std::size_t lane = 0; lane < high_rank; lane += hn::Lanes(d)) {
      auto sum = hn::Zero(d);
      for (std::size_t k = 0; k < 3; ++k) {
        const auto vector = hn::LoadU(d, vectors + spins[k] * high_rank + lane);
        sum = hn::MulAdd(hn::Set(d, signs[k]), vector, sum);
      }
      square = hn::MulAdd(sum, sum, square);
    }
    *violations++ = (1 - hn::GetLane(hn::SumOfLanes(d, square))) / 2;
  }
}

void inner_products(const float* vectors, FloatSquare& products) {
  const UpToRank d;
  const std::size_t stride = products.stride();
  std::vector<float> columns(high_rank * stride);
  for (std::size_t k = 0; k < products.size() * high_rank; ++k) {
    columns[k % high_rank * stride + k / high_rank] = vectors[k];
  }
  for (std::size_t i = 0; i < products.size(); ++i, vectors += high_rank) {
    for (std::size_t j = 0; j < stride; j += hn::Lanes(d)) {
      auto sum = hn::Zero(d);
      for (std::size_t k = 0; k < high_rank; ++k) {
        sum = hn::MulAdd(hn::Set(d, vectors[k]), hn::LoadU(d, &columns[k * stride + j]), sum);
      }
      hn::StoreU(sum, d, products[i] + j);
    }
  }
}

/// The k with the largest |a(k) + b(k)| - ab or |a(k) - b(k)| + ab. Positive floats are ordered as
/// their bits are, so k rides in the lowest of them.
std::size_t best_apex(const float* a, const float* b, float ab, std::size_t size) {
  constexpr std::int32_t apex_bits = 1023;
  static_assert(Frontier::max_spins + FloatSquare::padding <= apex_bits);
  const UpToRank d;
  const hn::RebindToSigned<UpToRank> di;
  auto best = hn::Zero(di);
  auto apex = hn::Iota(di, 0);
  for (std::size_t k = 0; k < size; k += hn::Lanes(d)) {
    const auto x = hn::LoadU(d, a + k), y = hn::LoadU(d, b + k);
    const auto most = hn::Max(hn::Sub(hn::Abs(hn::Add(x, y)), hn::Set(d, ab)),
                              hn::Add(hn::Abs(hn::Sub(x, y)), hn::Set(d, ab)));
    best = hn::Max(best, hn::Or(hn::AndNot(hn::Set(di, apex_bits), hn::BitCast(di, most)), apex));
    apex = hn::Add(apex, hn::Set(di, static_cast<std::int32_t>(hn::Lanes(d))));
  }
  return static_cast<std::size_t>(hn::GetLane(hn::MaxOfLanes(di, best)) & apex_bits);
}

}  // namespace hopcube::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hopcube {

HWY_EXPORT(triangle_violations);
HWY_EXPORT(inner_products);
HWY_EXPORT(best_apex);

void measure_violations(std::span<const Triangle> triangles, std::span<const float> vectors,
                        std::span<float> violations) {
  HWY_DYNAMIC_DISPATCH(triangle_violations)(triangles, vectors.data(), violations.data());
}

void fill_inner_products(std::span<const float> vectors, FloatSquare& products) {
  products.resize(vectors.size() / high_rank);
  HWY_DYNAMIC_DISPATCH(inner_products)(vectors.data(), products);
}

std::pair<Triangle, float> most_violated(const FloatSquare& products, std::size_t i,
                                         std::size_t j) {
  const float* const a = products[i];
  const float* const b = products[j];
  const std::size_t k = HWY_DYNAMIC_DISPATCH(best_apex)(a, b, a[j], products.size());
  const float alike = std::abs(a[k] + b[k]) - a[j];
  const float opposed = std::abs(a[k] - b[k]) + a[j];
  const std::int8_t second = alike > opposed ? 1 : -1;
  const std::int8_t third = (second > 0 ? a[k] + b[k] : a[k] - b[k]) > 0 ? -1 : 1;
  const auto spin = [](std::size_t index) { return static_cast<std::uint16_t>(index); };
  return {{{spin(i), spin(j), spin(k)}, {1, second, third}}, std::max(alike, opposed) - 1};
}

}  // namespace hopcube
#endif
