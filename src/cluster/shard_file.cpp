#include "cluster/shard_file.hpp"

#include <algorithm>

#include <zlib.h>

#include "hopcube/io/output.hpp"
#include "hopcube/model/refusal.hpp"

namespace hopcube {
namespace {

constexpr std::string_view magic = "hopcube shard\n";
constexpr std::uint64_t format_version = 1;
constexpr std::size_t checksum_size = 8;

/// CRC-32, as in gzip and PNG.
class Checksum {
 public:
  Checksum& add(std::string_view bytes) {
    value_ = crc32_z(value_, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    return *this;
  }
  std::string hex() const { return fmt::format("{:08x}", value_); }

 private:
  uLong value_ = 0;
};

}  // namespace

std::string JobDefinition::fingerprint() const {
  return Checksum().add(to_name(kind)).add(bytes).hex();
}

namespace cluster {

void save_shard(const std::filesystem::path& path, const Extent& extent, Job& job) {
  Output output(path);
  Checksum checksum;
  const auto write = [&](std::string_view block) {
    checksum.add(block);
    output.write(block);
  };
  write(magic);
  ByteWriter out(write);
  out.number(format_version);
  out.text(to_name(extent.job.kind));
  out.text(extent.job.bytes);
  out.text(extent.job.fingerprint());
  for (const std::uint64_t number : {extent.pieces, extent.shard.count, extent.shard.number,
                                     extent.last, extent.reached, extent.first}) {
    out.number(number);
  }
  job.save(out);
  out.flush();
  output.write(checksum.hex());
  output.sync();
  output.commit();
}

ShardReader::ShardReader(const std::filesystem::path& path)
    : name_(path.string()), file_(path, std::ios::binary), bytes_([this] { return next_block(); }) {
  within(name_, [&] {
    std::error_code error;
    const std::uint64_t size = file_size(path, error);
    if (error || !file_) throw Refusal("cannot read it: {}", error ? error.message() : "no access");
    check_whole(size);
    if (const std::uint64_t version = bytes_.number(); version != format_version) {
      throw Refusal("it has format version {}, and this hopcube reads version {}", version,
                    format_version);
    }
    Extent& c = extent_;
    c.job.kind = from_name<JobKind>(bytes_.text(), "the kind of job");
    c.job.bytes = bytes_.text();
    if (bytes_.text() != c.job.fingerprint()) throw Refusal("its fingerprint is not its job's");
    c.pieces = bytes_.number();
    c.shard.count = bytes_.number();
    c.shard.number = bytes_.number(c.shard.count);
    c.last = bytes_.number(c.pieces);
    c.reached = bytes_.number(c.last);
    c.first = bytes_.number(c.reached);
  });
}

void ShardReader::check_whole(std::uint64_t size) {
  left_ = std::min<std::uint64_t>(size, magic.size());
  if (!magic.starts_with(next_block())) throw Refusal("this is not a hopcube shard or checkpoint");
  const std::uint64_t body = size - std::min<std::uint64_t>(size, magic.size() + checksum_size);
  Checksum checksum;
  checksum.add(magic);
  left_ = body;
  while (!next_block().empty()) checksum.add(block_);
  left_ = checksum_size;
  if (next_block() != checksum.hex()) {
    throw Refusal(
        "the file is truncated or damaged (its checksum is wrong); delete it and run "
        "that part again");
  }
  file_.seekg(magic.size());
  left_ = body;
}

std::string_view ShardReader::next_block() {
  block_.resize(std::min<std::uint64_t>(left_, 1 << 18));
  file_.read(block_.data(), static_cast<std::streamsize>(block_.size()));
  block_.resize(file_.gcount());
  left_ -= block_.size();
  return block_;
}

void ShardReader::require_job(const JobDefinition& definition, std::uint64_t pieces) const {
  if (extent_.job != definition) {
    throw Refusal("{} belongs to another job: {} {}, not {} {}", name_, to_name(extent_.job.kind),
                  extent_.job.fingerprint(), to_name(definition.kind), definition.fingerprint());
  }
  if (extent_.pieces != pieces) {
    throw Refusal("{} cuts its job into {} pieces, and this hopcube into {}; run that part again",
                  name_, extent_.pieces, pieces);
  }
}

void ShardReader::add_to(Job& job) {
  within(name_, [&] { job.absorb(bytes_); });
}

}  // namespace cluster
}  // namespace hopcube
