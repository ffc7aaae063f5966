#include "space/plan.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "hopcube/io/text.hpp"
#include "hopcube/model/refusal.hpp"

#include "space/in_degrees.hpp"
#include "space/resolver.hpp"

namespace hopcube::space {
namespace {

constexpr double mebibyte = 1 << 20;
/// The program and its libraries.
constexpr double process_bytes = 10 * mebibyte;
constexpr double worker_bytes = Resolver::scratch_bytes + mebibyte;
constexpr std::size_t most_parts_at_once = 42;

/// A low estimate of the bytes that the attractors take, from the share of a sample that lies on
/// short cycles. It is zero unless they are a sizeable part of all states.
double attractor_bytes(const OrbitMap& map) {
  constexpr std::size_t samples = 2048;
  if (map.bits() < 24) return 0;
  std::vector<StateIndex> starts(samples);
  for (std::size_t k = 0; k < samples; ++k) starts[k] = scramble(k, map.bits());
  std::vector<StateIndex> states = starts;
  double bytes = 0;
  std::size_t on_cycles = 0;
  for (int length = 1; length <= 8; ++length) {
    map.step(states);
    for (std::size_t k = 0; k < samples; ++k) {
      if (states[k] != starts[k]) continue;
      starts[k] = map.size();
      bytes += static_cast<double>(Registry::bytes_per_cycle) / length + sizeof(StateIndex);
      ++on_cycles;
    }
  }
  return on_cycles < 16 ? 0 : 0.75 * bytes / samples * static_cast<double>(map.size());
}

/// The fewest windows in which `InDegrees` fits. Each steps every state again, and more than eight
/// cost more than following every state.
std::optional<std::size_t> windows_within(const OrbitMap& map, double bytes) {
  if (!map.is_parallel() || map.bits() > InDegrees::max_bits) return std::nullopt;
  for (std::size_t bits = 0; bits <= 3 && map.bits() >= InDegrees::min_bits + bits; ++bits) {
    if (static_cast<double>(map.size() >> bits) <= bytes) return bits;
  }
  return std::nullopt;
}

}  // namespace

Plan::Plan(const OrbitMap& map, const CensusOptions& options, const Resources& given,
           double reserved)
    : resources(given), memory_limit(given.memory_limit()) {
  const auto limit = static_cast<double>(memory_limit);
  const auto states = static_cast<double>(map.size());
  const double useful_threads = std::min(states / (1 << 15), limit / 4 / worker_bytes);
  resources.threads = static_cast<std::size_t>(
      std::clamp(useful_threads, 1.0, static_cast<double>(given.thread_count())));

  const double bitmap = states / 8;
  const double attractors = attractor_bytes(map);
  const double fixed = reserved + process_bytes + attractors;
  const double workers = worker_bytes * static_cast<double>(resources.threads);
  given.require_memory(fixed + workers + mebibyte + (options.always_garden ? 1.5 * bitmap : 0),
                       "this census");
  double spare = limit - fixed - workers;

  image_bitmap = options.always_garden || (bitmap <= spare / 3 && bitmap <= 512 * mebibyte);
  if (image_bitmap) spare -= bitmap;

  window_bits = windows_within(map, spare * 3 / 4);
  if (window_bits) spare -= std::ldexp(states, -static_cast<int>(*window_bits));

  // The memo wants a slot for each state that is left after the blind steps. A second one pays only
  // when it is taken for the few images and not for every state.
  // None pays while the memo has a slot for every state.
  blind_steps = window_bits ? 2 : map.is_parallel() && map.bits() > 10 ? 1 : 0;
  const std::size_t narrowing = window_bits ? 6 : map.is_parallel() ? 5 : 9;
  const std::size_t wanted = map.bits() - std::min(map.bits(), narrowing);
  const std::size_t room = std::bit_width(static_cast<std::uint64_t>(spare * 2 / 3 / 8)) - 1;
  memo_bits = std::min(std::max(wanted, std::min<std::size_t>(map.bits(), 12)), room);
  spare -= std::ldexp(8, static_cast<int>(memo_bits));

  // A growing vector may hold three times its size for a moment.
  const double tallies = std::min(spare / 4, 1024 * mebibyte);
  own_tallies = static_cast<std::size_t>(tallies / 3) / sizeof(Tally) / resources.threads;
  registry_bytes = static_cast<std::uint64_t>(spare - tallies + attractors);
}

void require_one_successor(const Rule& rule) {
  if (rule.mode == Mode::async) throw Refusal("this takes parallel or serial mode, not async");
}

void require_short_enough(const Network& network, const Resources& resources) {
  if (network.parts() <= most_parts_at_once) return;
  constexpr double seconds_a_state = 5e-9;
  const double states =
      std::ldexp(1, static_cast<int>(std::min<std::size_t>(network.parts(), 900)));
  const std::size_t threads = resources.thread_count();
  throw Refusal(
      "{} neurons have 2^{} states, which is {} at a byte each and upwards of {} on {}. One run "
      "takes up to 2^{} states; --checkpoint, --shard or mpirun take up to 2^{}",
      network.neurons(), network.parts(), format_bytes(states),
      format_duration(states * seconds_a_state / static_cast<double>(threads)),
      counted(threads, "thread"), most_parts_at_once, max_indexed_parts);
}

}  // namespace hopcube::space
