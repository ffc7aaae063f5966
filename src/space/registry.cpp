#include "space/registry.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <mutex>
#include <utility>

#include "hopcube/io/text.hpp"
#include "hopcube/model/refusal.hpp"
#include "hopcube/runtime/resources.hpp"

namespace hopcube::space {

Registry::Registry(std::uint64_t capacity, std::uint64_t memory_limit, std::size_t state_bits)
    : capacity_(std::min<std::uint64_t>(capacity, Fate::unknown * bytes_per_cycle)),
      memory_limit_(memory_limit),
      section_shift_(std::max<std::size_t>(state_bits, 24) - 10),
      sections_(std::size_t{1} << (state_bits - std::min(state_bits, section_shift_))) {}

std::uint32_t Registry::hash_of(StateIndex smallest) {
  const std::uint64_t mixed = scramble(smallest, 64);
  return static_cast<std::uint32_t>(scramble(mixed ^ mixed >> 32, 32));
}

void Registry::prefetch(StateIndex smallest) const {
  const std::uint32_t hash = hash_of(smallest);
  const Section& section = sections_[smallest >> section_shift_];
  const std::size_t place = place_of(hash, section.slots.load(std::memory_order_relaxed));
  // A stale address is harmless here.
  const std::uintptr_t slot =
      section.address.load(std::memory_order_relaxed) + place * sizeof(Slot);
  __builtin_prefetch(reinterpret_cast<const void*>(slot));  // NOLINT(performance-no-int-to-ptr)
}

AttractorId Registry::enter(std::span<const StateIndex> cycle) {
  const std::uint32_t hash = hash_of(cycle.front());
  Section& section = sections_[cycle.front() >> section_shift_];
  const std::lock_guard lock(section.mutex);
  std::vector<Slot>& index = section.index;
  std::size_t at = place_of(hash, index.size());
  for (; index[at].id != Fate::unknown; at = (at + 1) & (index.size() - 1)) {
    if (index[at].hash == hash && this->cycle(index[at].id).front() == cycle.front()) {
      return index[at].id;
    }
  }
  const AttractorId id = add_record(cycle, section);
  index[at] = {hash, id};
  if (4 * ++section.size > 3 * index.size()) section.grow();
  return id;
}

AttractorId Registry::add_record(std::span<const StateIndex> cycle, Section& section) {
  if ((bytes_ += bytes_per_cycle + cycle.size_bytes()) > capacity_) {
    throw Refusal(
        "this network has over {} attractors, more than {} of memory can hold; "
        "--memory sets the limit",
        with_commas(size()), format_bytes(static_cast<double>(memory_limit_)));
  }
  Record record{.fixed_point = cycle.front(), .length = static_cast<std::uint32_t>(cycle.size())};
  if (cycle.size() > 1) {
    void* const room = section.cycle_states.allocate(cycle.size_bytes(), alignof(StateIndex));
    record.cycle = static_cast<StateIndex*>(std::memcpy(room, cycle.data(), cycle.size_bytes()));
  }
  return static_cast<AttractorId>(records_.push_back(record) - records_.begin());
}

void Registry::Section::grow() {
  for (const Slot slot : std::exchange(index, std::vector<Slot>(2 * index.size()))) {
    if (slot.id == Fate::unknown) continue;
    std::size_t at = place_of(slot.hash, index.size());
    while (index[at].id != Fate::unknown) at = (at + 1) & (index.size() - 1);
    index[at] = slot;
  }
  address = reinterpret_cast<std::uintptr_t>(index.data());
  slots = index.size();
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
