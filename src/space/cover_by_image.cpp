// For parallel steps. Only about one state in eight is an image, so predecessors are counted first,
// a window at a time, and each image is followed once. Windows share no image: threads and shards
// repeat no work, and their counts of images simply add.
//
// A symmetry needs no care here. Of the states of an orbit exactly one has a canonical image, so
// the windows cover the canonical states and the sieve looks at all states.
#include <algorithm>
#include <atomic>

#include "hopcube/runtime/parallel.hpp"

#include "space/cover.hpp"
#include "space/image_bitmap.hpp"
#include "space/image_loads.hpp"
#include "space/in_degrees.hpp"

namespace hopcube::space {
namespace {

/// One thread's work: a window, or if that is too heavy, every `of`-th tile from `tile` on.
struct Share {
  Window window;
  std::uint64_t load;
  std::size_t tile;
  std::size_t of;
  /// Where the shares of one window pool their images. Null for a whole window.
  std::shared_ptr<ImageBitmap> pooled;
};

class ImageCover : public Cover {
 public:
  ImageCover(Network network, Rule rule, const OrbitMap& map, const Plan& plan, Basins& basins)
      : network_(std::move(network)),
        rule_(std::move(rule)),
        states_(map.size()),
        window_bits_(plan.window_bits),
        basins_(basins),
        loads_(map),
        degrees_(plan.resources.threads) {}

  std::uint64_t pieces() const override { return loads_.pieces(); }

  void run(std::uint64_t first, std::uint64_t last, const Resources& resources) override {
    if (!sieve_) sieve_.emplace(network_, rule_, resources);
    const std::vector<Share> shares = share_out(first, last, resources.threads);
    std::uint64_t total = 0;
    for (const Share& share : shares) {
      total += share.load * ((sieve_->tiles() - share.tile + share.of - 1) / share.of);
    }
    Progress progress(resources, "following states", total);
    parallel_for(resources.reporting_to({}), "", shares.size(),
                 [&](auto task, auto worker) { cover(shares[task], worker, progress); });
    for (const Share& share : shares) {
      if (share.pooled && share.tile == 0) images_ += share.pooled->count().value_or(0);
    }
  }

  std::optional<std::uint64_t> images() const override { return images_; }
  void save(ByteWriter& out) const override { out.number(images_); }
  void absorb(ByteReader& in) override { images_ += in.number(states_); }

 private:
  /// Heaviest first, and none much heavier than a thread's fair part.
  std::vector<Share> share_out(std::uint64_t first, std::uint64_t last, std::size_t threads) const {
    const std::vector<Window> windows = loads_.windows(first, last, window_bits_);
    std::uint64_t total = 0;
    for (const Window window : windows) total += loads_.of(window);
    std::vector<Share> shares;
    for (const Window window : windows) {
      const std::uint64_t load = loads_.of(window);
      const std::size_t of = std::min(1 + load * 2 * (threads - 1) / total, sieve_->tiles());
      const auto pooled = of > 1 ? std::make_shared<ImageBitmap>(window.size()) : nullptr;
      for (std::size_t tile = 0; tile < of; ++tile)
        shares.push_back({window, load, tile, of, pooled});
    }
    std::ranges::stable_sort(shares, std::greater(), [](const Share& s) { return s.load / s.of; });
    return shares;
  }

  void cover(const Share& share, std::size_t worker, Progress& progress) {
    std::unique_ptr<InDegrees>& degrees = degrees_[worker];
    if (!degrees) degrees = std::make_unique<InDegrees>(*sieve_, window_bits_);
    const Window window = share.window;
    for (std::size_t tile = share.tile; tile < sieve_->tiles(); tile += share.of) {
      degrees->count(window, tile, [&]() -> Images& { return basins_.inbox(worker); });
      progress.advance(share.load);
    }
    std::uint64_t found = 0;
    for (std::uint64_t place = 0; place < window.size(); place += InDegrees::drain_size) {
      Images& images = basins_.inbox(worker);
      const std::size_t before = images.size();
      const std::span<const std::uint64_t> marks = degrees->drain(window, place, images);
      found += images.size() - before;
      if (share.pooled && images.size() > before) share.pooled->mark_words(place, marks);
      if (place % (256 * InDegrees::drain_size) == 0) progress.advance(0);
    }
    if (!share.pooled) images_ += found;
  }

  Network network_;
  Rule rule_;
  std::uint64_t states_;
  std::size_t window_bits_;
  Basins& basins_;
  ImageLoads loads_;
  /// These two are made on first use, which a merge of shards never comes to.
  std::optional<ImageSieve> sieve_;
  std::vector<std::unique_ptr<InDegrees>> degrees_;
  std::atomic<std::uint64_t> images_ = 0;
};

}  // namespace

std::unique_ptr<Cover> cover_by_image(const Network& network, const Rule& rule, const OrbitMap& map,
                                      const Plan& plan, Basins& basins) {
  return std::make_unique<ImageCover>(network, rule, map, plan, basins);
}

}  // namespace hopcube::space
