// Work that can be split. Checkpoints, shards and MPI ranks are all one thing here: a range of a
// job's pieces, and the partial result for that range.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "hopcube/model/names.hpp"
#include "hopcube/runtime/bytes.hpp"
#include "hopcube/runtime/resources.hpp"

namespace hopcube {

enum class JobKind { census, search, experiment };

constexpr std::array<std::string_view, 3> names_of(JobKind) {
  return {"census", "search", "experiment"};
}

/// Everything that decides a job's result, and nothing that does not.
struct JobDefinition {
  JobKind kind = JobKind::census;
  std::string bytes;

  /// Eight hex digits to name the job by. Jobs are compared by their whole definitions.
  std::string fingerprint() const;

  friend bool operator==(const JobDefinition&, const JobDefinition&) = default;
};

/// A job whose result is an exact sum over numbered pieces, with the sum so far.
class Job {
 public:
  virtual ~Job() = default;

  virtual JobDefinition definition() const = 0;
  virtual std::uint64_t pieces() const = 0;

  /// Adds the pieces from `first` up to `last`.
  virtual void run(std::uint64_t first, std::uint64_t last, const OnProgress& on_progress) = 0;

  virtual void save(ByteWriter& out) = 0;
  /// Adds what the same job saved for other pieces.
  virtual void absorb(ByteReader& in) = 0;
};

}  // namespace hopcube
