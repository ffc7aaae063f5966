#include "space/registry.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <limits>

#include "hopcube/io/text.hpp"
#include "hopcube/model/refusal.hpp"
#include "hopcube/runtime/resources.hpp"

namespace hopcube::space {

Registry::Registry(std::uint64_t capacity, std::uint64_t memory_limit)
    : capacity_(capacity), memory_limit_(memory_limit), index_(16) {}

AttractorId Registry::enter(std::span<const StateIndex> cycle) {
  const std::lock_guard lock(entering_);
  AttractorId& slot = slot_of(cycle.front());
  if (slot != 0) return slot - 1;

  bytes_ += bytes_per_cycle + cycle.size_bytes();
  if (bytes_ > capacity_ || size() + 1 == std::numeric_limits<AttractorId>::max()) {
    throw Refusal(
        "this network has over {} attractors, more than {} of memory can hold; "
        "--memory sets the limit",
        with_commas(size()), format_bytes(static_cast<double>(memory_limit_)));
  }
  auto* const stored =
      static_cast<StateIndex*>(cycle_states_.allocate(cycle.size_bytes(), alignof(StateIndex)));
  std::copy(cycle.begin(), cycle.end(), stored);
  const auto id = static_cast<AttractorId>(size());
  records_.push_back({stored, static_cast<std::uint32_t>(cycle.size())});
  slot = id + 1;
  if (2 * size() > index_.size()) grow_index();
  return id;
}

AttractorId& Registry::slot_of(StateIndex smallest) {
  std::size_t at = scramble(smallest, std::countr_zero(index_.size()));
  while (index_[at] != 0 && records_[index_[at] - 1].cycle[0] != smallest) {
    at = (at + 1) & (index_.size() - 1);
  }
  return index_[at];
}

void Registry::grow_index() {
  index_ = std::vector<AttractorId>(2 * index_.size());
  for (AttractorId id = 0; id < size(); ++id) slot_of(records_[id].cycle[0]) = id + 1;
}

void Registry::add(AttractorId id, const Tally& tally) {
  constexpr auto relaxed = std::memory_order_relaxed;
  Record& record = records_[id];
  std::atomic_ref(record.states).fetch_add(tally.states, relaxed);
  std::atomic_ref(record.total_steps).fetch_add(tally.total_steps, relaxed);
  const std::atomic_ref most(record.most_steps);
  for (std::uint32_t seen = most.load(relaxed); seen < tally.most_steps;) {
    if (most.compare_exchange_weak(seen, tally.most_steps, relaxed)) break;
  }
}

Tally Registry::tally(AttractorId id) const {
  const Record& record = records_[id];
  return {record.states, record.total_steps, record.most_steps};
}

}  // namespace hopcube::space
