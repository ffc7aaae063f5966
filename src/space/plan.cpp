#include "space/plan.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "hopcube/io/text.hpp"
#include "hopcube/kernel/image_sieve.hpp"
#include "hopcube/model/refusal.hpp"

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

/// Smaller networks are done before the sieve would be built. Shard files depend on this choice.
bool suits_sieve(const OrbitMap& map) {
  const std::size_t parts = map.stepper().parts();
  return map.is_parallel() && parts >= 18 && parts <= ImageSieve::max_parts;
}

/// A thread's counters, and its part of the bitmaps of the windows that threads share.
double window_bytes(std::size_t bits) { return 1.25 * std::exp2(bits); }

std::size_t widest_window_within(std::size_t parts, double bytes) {
  std::size_t bits = ImageSieve::widest_window(parts);
  while (bits > ImageSieve::narrowest_window(parts) && window_bytes(bits) > bytes) --bits;
  return bits;
}

/// The memo wants a slot for each state that is left after the blind steps. Larger networks
/// contract faster, and a look-up in a larger memo costs more than another step.
std::size_t best_memo_bits(const OrbitMap& map, bool by_image) {
  const std::size_t bits = map.bits();
  const std::size_t narrowing = by_image            ? std::max<std::size_t>(bits / 2, 12) - 9
                                : map.is_parallel() ? 5
                                                    : 9;
  return std::max(bits - std::min(bits, narrowing), std::min<std::size_t>(bits, 12));
}

/// A parallel step leaves about a quarter as many states. More than one pays only when it is taken
/// for the few images, and none while the memo has a slot for every state.
std::size_t best_blind_steps(const OrbitMap& map, bool by_image, std::size_t memo_bits) {
  if (by_image) return std::clamp<std::size_t>((map.bits() - memo_bits) / 2, 3, 7) - 1;
  return map.is_parallel() && map.bits() > 10 ? 1 : 0;
}

}  // namespace

Plan::Plan(const OrbitMap& map, const CensusOptions& options, const Resources& given,
           double reserved)
    : resources(given), memory_limit(given.memory_limit()) {
  const std::size_t parts = map.stepper().parts();
  const auto states = static_cast<double>(map.size());
  const bool by_image = reserved == 0 && suits_sieve(map);
  const double least_window = by_image ? window_bytes(ImageSieve::narrowest_window(parts)) : 0;
  const double bitmap = by_image ? 0 : states / 8;
  const double attractors = attractor_bytes(map);
  const double fixed =
      reserved + process_bytes + attractors + (by_image ? ImageSieve::bytes(parts) : 0);
  given.require_memory(
      fixed + worker_bytes + least_window + mebibyte + (options.always_garden ? 1.5 * bitmap : 0),
      "this census");
  double spare = static_cast<double>(memory_limit) - fixed;

  const double useful_threads =
      std::min(states / (1 << 15), spare / 2 / (worker_bytes + least_window));
  resources.threads = static_cast<std::size_t>(
      std::clamp(useful_threads, 1.0, static_cast<double>(given.thread_count())));
  const auto threads = static_cast<double>(resources.threads);
  spare -= threads * worker_bytes;

  if (by_image) {
    window_bits = widest_window_within(parts, spare / 2 / threads);
    spare -= threads * window_bytes(window_bits);
  } else if (options.always_garden || (bitmap <= spare / 3 && bitmap <= 512 * mebibyte)) {
    image_bitmap = true;
    spare -= bitmap;
  }

  const std::size_t room = std::bit_width(static_cast<std::uint64_t>(spare * 2 / 3 / 8)) - 1;
  memo_bits = std::min(best_memo_bits(map, by_image), room);
  blind_steps = best_blind_steps(map, by_image, memo_bits);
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
