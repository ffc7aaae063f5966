#pragma once

#include <cstdint>
#include <memory>

#include "hopcube/runtime/bytes.hpp"
#include "hopcube/space/census.hpp"

namespace hopcube {

/// A census of some of the states, which grows by covering more or by absorbing another. The states
/// are cut into `pieces()` equal pieces, and the result is the same however those are shared out.
class PartialCensus {
 public:
  PartialCensus(const Network& network, const Rule& rule, const Resources& resources = {},
                const CensusOptions& options = {});
  ~PartialCensus();

  /// Depends on the network and the rule alone.
  std::uint64_t pieces() const;

  /// Covers the pieces from `first` up to `last`. Progress goes to `on_progress` if it is set.
  void run(std::uint64_t first, std::uint64_t last, const OnProgress& on_progress = {});

  void save(ByteWriter& out);
  /// Takes in what a census of the same job saved, on other pieces.
  void absorb(ByteReader& in);

  /// Requires every piece to have been covered exactly once.
  Census finish();

 private:
  struct Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace hopcube
