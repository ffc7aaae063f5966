// Canonical states, a vector at a time.
#include "hopcube/kernel/symmetry.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/symmetry_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hopcube::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Does whole vectors and returns how many states that was.
template <class D>
std::size_t canonicalize_vectors(D d, const Symmetry& symmetry, std::span<StateIndex> states) {
  const auto top = static_cast<int>(symmetry.parts() - 1);
  const StateIndex every_part = (StateIndex{2} << top) - 1;
  const auto all = hn::Set(d, every_part);
  const auto real = hn::Set(d, every_part / 3);
  const auto last = hn::Set(d, StateIndex{1} << top);
  const bool complex = symmetry.order() == 4;
  std::size_t at = 0;
  for (; at + hn::Lanes(d) <= states.size(); at += hn::Lanes(d)) {
    auto s = hn::LoadU(d, &states[at]);
    if (complex) {  // times i, where the last neuron's parts differ
      const auto doubled = hn::Add(s, s);
      const auto turned =
          hn::Or(hn::AndNot(hn::ShiftRight<1>(s), real), hn::AndNot(real, hn::And(doubled, all)));
      s = hn::IfThenElse(hn::TestBit(hn::Xor(s, doubled), last), turned, s);
    }
    hn::StoreU(hn::Xor(s, hn::IfThenElseZero(hn::TestBit(s, last), all)), d, &states[at]);
  }
  return at;
}

void canonicalize_states(const Symmetry& symmetry, std::span<StateIndex> states) {
  const std::size_t done = canonicalize_vectors(hn::ScalableTag<StateIndex>(), symmetry, states);
  canonicalize_vectors(hn::CappedTag<StateIndex, 1>(), symmetry, states.subspan(done));
}

}  // namespace hopcube::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hopcube {

HWY_EXPORT(canonicalize_states);

void Symmetry::canonicalize(std::span<StateIndex> states) const {
  if (order_ > 1) HWY_DYNAMIC_DISPATCH(canonicalize_states)(*this, states);
}

}  // namespace hopcube
#endif
