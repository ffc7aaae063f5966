// The hot loops of the successor function.
#include "hopcube/kernel/stepper.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/stepper_simd.cpp"
#include <hwy/foreach_target.h>

#include "kernel/gate_sums-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hopcube::HWY_NAMESPACE {

template <std::size_t Width>
void update_range_at(const GateTables& tables, StateIndex first, std::span<StateIndex> updated) {
  const GateSums<Width> gates(tables);
  const StateIndex low_mask = (StateIndex{1} << tables.digit_bits) - 1;
  const StateIndex end = first + updated.size();
  StateIndex* out = updated.data();
  for (StateIndex state = first; state < end;) {
    // Along a run of states only the lowest digit changes.
    typename GateSums<Width>::Upper upper;
    gates.sum_upper(state, upper);
    const StateIndex run_end = std::min(end, (state | low_mask) + 1);
    for (const auto* low = gates.low_row(state); state < run_end; ++state, low += Width) {
      *out++ = gates.update(state, low, upper);
    }
  }
}

template <std::size_t Width>
void update_list_at(const GateTables& tables, StateIndex mask, std::span<StateIndex> states) {
  const GateSums<Width> gates(tables);
  if (mask == ~StateIndex{0}) {
#pragma GCC unroll 2
    for (StateIndex& state : states) state = gates.update(state, mask);
    return;
  }
  for (StateIndex& state : states) state ^= (state ^ gates.update(state, mask)) & mask;
}

void update_state_range(const GateTables& tables, StateIndex first, std::span<StateIndex> updated) {
  if (tables.width == 32) return update_range_at<32>(tables, first, updated);
  if (tables.width == 48) return update_range_at<48>(tables, first, updated);
  update_range_at<64>(tables, first, updated);
}

void update_states(const GateTables& tables, StateIndex mask, std::span<StateIndex> states) {
  if (tables.width == 32) return update_list_at<32>(tables, mask, states);
  if (tables.width == 48) return update_list_at<48>(tables, mask, states);
  update_list_at<64>(tables, mask, states);
}

}  // namespace hopcube::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hopcube {

HWY_EXPORT(update_state_range);
HWY_EXPORT(update_states);

void Stepper::update_range(StateIndex first, std::span<StateIndex> updated) const {
  HWY_DYNAMIC_DISPATCH(update_state_range)(*tables_, first, updated);
}

void Stepper::update(StateIndex mask, std::span<StateIndex> states) const {
  HWY_DYNAMIC_DISPATCH(update_states)(*tables_, mask, states);
}

}  // namespace hopcube
#endif
