#include "cli/ranks.hpp"

#include <cstdlib>
#include <optional>
#include <string>

#include "hopcube/model/refusal.hpp"

#ifdef HOPCUBE_MPI
#include <mpi.h>
#endif

namespace hopcube::cli {
namespace {

/// Starting MPI takes a third of a second, so it is done only under a launcher.
bool launched_with_others() {
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
    if (const char* size = std::getenv(name)) return std::string_view(size) != "1";
  }
  const char* const tasks = std::getenv("SLURM_STEP_NUM_TASKS");
  return std::getenv("PMIX_RANK") != nullptr && tasks != nullptr && std::string_view(tasks) != "1";
}

}  // namespace

#ifdef HOPCUBE_MPI
namespace {

/// MPI's default handler ends the whole job on any error, so no result here needs checking.
class MpiRanks : public Ranks {
 public:
  MpiRanks() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    MPI_Comm machine{};
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &neighbours_);
    MPI_Comm_free(&machine);
  }

  std::size_t rank() const override { return rank_; }
  std::size_t size() const override { return size_; }
  std::size_t neighbours() const { return neighbours_; }

  void send(std::size_t to, std::string_view block) override {
    MPI_Send(block.data(), static_cast<int>(block.size()), MPI_BYTE, static_cast<int>(to), 0,
             MPI_COMM_WORLD);
  }

  std::string_view receive(std::size_t from) override {
    MPI_Status status;
    MPI_Probe(static_cast<int>(from), 0, MPI_COMM_WORLD, &status);
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    block_.resize(size);
    MPI_Recv(block_.data(), size, MPI_BYTE, static_cast<int>(from), 0, MPI_COMM_WORLD, &status);
    return block_;
  }

 private:
  int rank_ = 0;
  int size_ = 1;
  int neighbours_ = 1;
  std::string block_;
};

std::optional<MpiRanks> world;

}  // namespace

void join_ranks() {
  if (launched_with_others()) world.emplace();
}

Ranks* ranks() { return world ? &*world : nullptr; }

std::size_t ranks_on_this_machine() { return world ? world->neighbours() : 1; }

void leave_ranks(bool failed) {
  if (world) failed ? MPI_Abort(MPI_COMM_WORLD, 2) : MPI_Finalize();
}

#else

void join_ranks() {
  if (launched_with_others()) throw Refusal("this hopcube was built without MPI; use --shard I/K");
}

Ranks* ranks() { return nullptr; }

std::size_t ranks_on_this_machine() { return 1; }

void leave_ranks(bool /*failed*/) {}

#endif

}  // namespace hopcube::cli
