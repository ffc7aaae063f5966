// The hot loops of the successor function.
#include <numeric>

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

/// An update shows every part that would change, so the sweep skips to the first block with one.
/// Near an attractor that leaves one or two updates in place of N.
template <std::size_t Width>
void sweep_at(const GateTables& tables, const StateIndex* through_block, StateIndex parts,
              std::span<StateIndex> states) {
  const GateSums<Width> gates(tables);
  // The states in mid-sweep: where each is, and the parts that it has yet to update.
  std::array<StateIndex*, 256> places;
  std::array<StateIndex, 256> ahead;
  for (std::size_t first = 0; first < states.size(); first += places.size()) {
    std::size_t live = std::min(places.size(), states.size() - first);
    std::iota(places.begin(), places.begin() + live, &states[first]);
    std::fill_n(ahead.begin(), live, parts);
    while (live != 0) {
      std::size_t kept = 0;
      for (std::size_t k = 0; k < live; ++k) {
        StateIndex* const state = places[k];
        const StateIndex flips = (gates.update(*state, ahead[k]) ^ *state) & ahead[k];
        const StateIndex done = through_block[std::countr_zero(flips | StateIndex{1} << 63)];
        *state ^= flips & done;
        places[kept] = state;
        ahead[kept] = parts & ~done;
        kept += (parts & ~done) != 0 ? 1 : 0;
      }
      live = kept;
    }
  }
}

void sweep_states(const GateTables& tables, const StateIndex* through_block, StateIndex parts,
                  std::span<StateIndex> states) {
  if (tables.width == 32) return sweep_at<32>(tables, through_block, parts, states);
  if (tables.width == 48) return sweep_at<48>(tables, through_block, parts, states);
  sweep_at<64>(tables, through_block, parts, states);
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
HWY_EXPORT(sweep_states);

void Stepper::sweep_upwards(StateIndex parts, std::span<StateIndex> states) const {
  HWY_DYNAMIC_DISPATCH(sweep_states)(*tables_, through_block_.data(), parts, states);
}

void Stepper::update_range(StateIndex first, std::span<StateIndex> updated) const {
  HWY_DYNAMIC_DISPATCH(update_state_range)(*tables_, first, updated);
}

void Stepper::update(StateIndex mask, std::span<StateIndex> states) const {
  HWY_DYNAMIC_DISPATCH(update_states)(*tables_, mask, states);
}

}  // namespace hopcube
#endif
