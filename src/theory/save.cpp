// Counterexamples as files, with the command that finds the failure in them again.
#include <boost/crc.hpp>

#include "hopcube/io/write.hpp"
#include "hopcube/theory/search.hpp"
#include "hopcube/theory/store.hpp"

namespace hopcube {
namespace {

std::string csv_of(const Matrix& matrix) {
  Output text;
  write_csv(text, matrix);
  return text.take();
}

/// The options that choose the claim and the rule.
std::string replay_options(const std::string& id, const Counterexample& found,
                           const ClaimOptions& options) {
  std::string words;
  if (id == "lengths") {
    words = "--lengths " + format_lengths(options.lengths);
  } else if (id == "max-transient") {
    words = fmt::format("--max-transient {}", *options.max_transient);
  } else {
    words = "--claim " + id;
  }
  const Alphabet alphabet = found.network.alphabet();
  if (alphabet != Alphabet::complex) words += fmt::format(" --states {}", to_name(alphabet));
  if (found.rule.mode == Mode::serial) words += " --mode serial";
  if (!found.rule.order.empty()) words += " --order " + format_order(found.rule.order);
  if (found.rule.ties != Ties::plus) words += fmt::format(" --ties {}", to_name(found.rule.ties));
  if (found.rule.anti) words += " --anti";
  return words;
}

void save_counterexample(const std::string& id, Counterexample& found, const ClaimOptions& options,
                         const std::filesystem::path& folder) {
  const Network& network = found.network;
  const bool patterns = !found.patterns.empty();
  const std::string table =
      csv_of(patterns ? to_table(found.patterns, network.alphabet()) : network.weight_matrix());
  const std::string threshold =
      !patterns && network.has_threshold() ? csv_of(network.threshold_matrix()) : "";
  boost::crc_32_type checksum;
  for (const char c : table + threshold) checksum.process_byte(c);

  const auto save = [&](std::string_view suffix, const std::string& text) {
    std::string path = folder / fmt::format("{}-{:08x}{}.csv", id, checksum.checksum(), suffix);
    if (path.starts_with('-')) path.insert(0, "./");  // or it would read as an option
    Output file(path);
    file.write(text);
    file.commit();
    return shell_word(found.files.emplace_back(path));
  };
  found.files.clear();
  found.replay = fmt::format("hopcube verify {}{}", patterns ? "--patterns " : "", save("", table));
  if (!threshold.empty()) found.replay += " --threshold " + save("-threshold", threshold);
  found.replay += " " + replay_options(id, found, options);
}

}  // namespace

void save_counterexamples(Verification& verification, const ClaimOptions& options,
                          const std::filesystem::path& folder) {
  if (!verification.refuted()) return;
  make_folder(folder);
  for (ClaimResult& claim : verification.claims) {
    for (Finding* finding : {&claim.published, &claim.corrected}) {
      if (!finding->counterexample) continue;
      save_counterexample(claim.id, *finding->counterexample, options, folder);
    }
  }
}

}  // namespace hopcube
