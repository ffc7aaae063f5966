// For serial sweeps, whose states merge within a chunk, and for parallel networks too small or too
// large for the sieve. Any chunk may reach any state, so counting the images takes a bitmap.
#include <algorithm>

#include "hopcube/runtime/parallel.hpp"

#include "space/chunk_stepper.hpp"
#include "space/cover.hpp"
#include "space/image_bitmap.hpp"

namespace hopcube::space {
namespace {

class SourceCover : public Cover {
 public:
  SourceCover(const OrbitMap& map, const Plan& plan, Basins& basins)
      : map_(map), basins_(basins), bitmap_(plan.image_bitmap ? map.size() : 0) {}

  std::uint64_t pieces() const override { return map_.size() >> ChunkStepper::chunk_bits(map_); }

  void run(std::uint64_t first, std::uint64_t last, const Resources& resources) override {
    std::vector<ChunkStepper> steppers(resources.threads, ChunkStepper(map_));
    // Neighbouring states have neighbouring images, so long tasks are kinder to the cache.
    const std::uint64_t task_size =
        std::clamp<std::uint64_t>((last - first) / (16 * resources.threads), 1, 1024);
    parallel_for(resources, "following states", (last - first + task_size - 1) / task_size,
                 [&](std::uint64_t task, std::size_t worker) {
                   const std::uint64_t begin = first + task * task_size;
                   for (auto chunk = begin; chunk < std::min(last, begin + task_size); ++chunk) {
                     Images& images = basins_.inbox(worker);
                     const std::size_t before = images.size();
                     steppers[worker].add_images(chunk, images);
                     bitmap_.mark(std::span(images.states).subspan(before));
                   }
                 });
  }

  std::optional<std::uint64_t> images() const override { return bitmap_.count(); }
  void save(ByteWriter& out) const override { bitmap_.save(out); }
  void absorb(ByteReader& in) override { bitmap_.absorb(in); }

 private:
  const OrbitMap& map_;
  Basins& basins_;
  ImageBitmap bitmap_;
};

}  // namespace

std::unique_ptr<Cover> cover_by_source(const OrbitMap& map, const Plan& plan, Basins& basins) {
  return std::make_unique<SourceCover>(map, plan, basins);
}

}  // namespace hopcube::space
