#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "hopcube/space/census.hpp"

#include "space/basins.hpp"

namespace hopcube::space {

/// Sums attractors into the tables of a census, and keeps only those that will be listed.
class alignas(64) CensusBuilder {
 public:
  explicit CensusBuilder(std::uint64_t top) : top_(top) {}

  void add(const Attractor& attractor);

  /// The census of all that the builders were given, but for its transient histogram and its
  /// Garden-of-Eden count.
  static Census join(std::vector<CensusBuilder> builders);

 private:
  /// Adds the run of like attractors to the tables.
  void end_run();
  void keep_top();

  std::uint64_t top_;
  std::vector<Attractor> listed_;
  /// Once `top` attractors are in hand, nothing that comes after this one will be listed.
  std::optional<Attractor> bar_;
  std::map<std::uint64_t, CycleLength> lengths_;
  std::map<std::uint64_t, std::uint64_t, std::greater<>> basins_;
  /// Attractors tend to come in runs of one length and basin, which spares the maps.
  Attractor run_of_;
  std::uint64_t run_ = 0;
};

/// Refuses a listing of `count` attractors that does not fit beside `used` bytes.
void require_room_to_list(const Resources& resources, double count, double used);

/// The true attractors that one cycle of orbits stands for, passed to `each`.
void lift(const OrbitMap& map, const Registry& registry, AttractorId id,
          const std::function<void(const Attractor&)>& each);

/// The census, from basins that have been given every state and then gathered. `images` is the
/// number of orbits that have a predecessor.
Census finish_census(const OrbitMap& map, const Basins& basins, const Plan& plan, std::uint64_t top,
                     std::optional<std::uint64_t> images);

}  // namespace hopcube::space
