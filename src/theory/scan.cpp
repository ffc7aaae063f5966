#include "theory/scan.hpp"

#include <mutex>

#include "hopcube/model/refusal.hpp"
#include "hopcube/runtime/parallel.hpp"

namespace hopcube::theory {

Breaches scan_pieces(const Network& network, const Resources& resources,
                     const std::function<void(StateIndex, StateIndex, Breaches&)>& test) {
  constexpr std::size_t piece_bits = 14;
  constexpr std::size_t most_parts = 40;
  const std::size_t parts = network.parts();
  if (parts > most_parts) {
    throw Refusal("2^{} states are too many to test one by one: the limit is 2^{}", parts,
                  most_parts);
  }
  Breaches first;
  if (parts <= piece_bits) {
    test(0, StateIndex{1} << parts, first);
    return first;
  }
  std::mutex merging;
  parallel_for(resources, "testing states", StateIndex{1} << (parts - piece_bits),
               [&](std::uint64_t piece, std::size_t) {
                 Breaches found;
                 test(piece << piece_bits, (piece + 1) << piece_bits, found);
                 const std::lock_guard lock(merging);
                 for (const Form form : both_forms) {
                   auto& path = found.paths[form];
                   auto& kept = first.paths[form];
                   if (!path.empty() && (kept.empty() || path < kept)) kept = std::move(path);
                 }
               });
  return first;
}

}  // namespace hopcube::theory
