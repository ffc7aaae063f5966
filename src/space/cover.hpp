#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "hopcube/runtime/bytes.hpp"

#include "space/basins.hpp"

namespace hopcube::space {

/// A way to step every state once, in numbered pieces, and to hand the images to `Basins`.
class Cover {
 public:
  virtual ~Cover() = default;

  /// Depends on the network and the rule alone, and so does what each piece holds.
  virtual std::uint64_t pieces() const = 0;
  virtual void run(std::uint64_t first, std::uint64_t last, const Resources& resources) = 0;

  /// How many states the pieces so far have reached, if that is known.
  virtual std::optional<std::uint64_t> images() const = 0;
  /// These carry what is known of those states.
  virtual void save(ByteWriter& out) const = 0;
  virtual void absorb(ByteReader& in) = 0;
};

/// A piece is a chunk of consecutive states.
std::unique_ptr<Cover> cover_by_source(const OrbitMap& map, const Plan& plan, Basins& basins);

/// A piece is the predecessors of a range of states. Requires `Plan::window_bits`.
std::unique_ptr<Cover> cover_by_image(const Network& network, const Rule& rule, const OrbitMap& map,
                                      const Plan& plan, Basins& basins);

}  // namespace hopcube::space
