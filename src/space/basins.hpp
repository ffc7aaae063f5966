#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "space/images.hpp"
#include "space/plan.hpp"
#include "space/resolver.hpp"

namespace hopcube::space {

/// Follows images to their attractors and adds up the basins. All sums are of integers, so neither
/// the order nor the worker that an image comes to makes any difference.
class Basins {
 public:
  Basins(const OrbitMap& map, const Plan& plan);

  /// Credits each image's predecessors to its basin. Returns the fates of the images, which last
  /// until the worker's next call.
  std::span<const Fate> add(std::size_t worker, const Images& images);

  /// Where a worker leaves images, to be added once there are enough for a batch. Ask anew for each
  /// few thousand.
  Images& inbox(std::size_t worker);

  /// Takes in sums made elsewhere, for the attractor with this cycle state.
  void add(StateIndex cycle_state, const Tally& tally);
  void add_steps(std::span<const std::uint64_t> histogram);

  /// Empties the inboxes, and moves the workers' sums into the two results below. The workers must
  /// have stopped.
  void gather();

  const Registry& registry() const { return registry_; }
  /// How many states there are for each number of steps, counted as in `Tally`.
  std::span<const std::uint64_t> steps() const { return steps_; }

 private:
  struct alignas(64) Worker {
    Resolver resolver;
    Images inbox{};
    std::vector<Fate> fates{};
    /// For the attractors found first, which have the large basins. The rest go to the registry.
    std::vector<Tally> tallies{};
    std::vector<std::uint64_t> steps{};
  };

  std::size_t own_tallies_;
  Registry registry_;
  Memo memo_;
  std::vector<Worker> workers_;
  std::vector<std::uint64_t> steps_;
};

}  // namespace hopcube::space
