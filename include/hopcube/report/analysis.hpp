// What `hopcube analyze` prints and saves for a parallel or serial network.
#pragma once

#include <cstdint>
#include <filesystem>

#include "hopcube/io/output.hpp"
#include "hopcube/space/census.hpp"

namespace hopcube {

/// A census, with what it is a census of.
struct Analysis {
  Network network;
  Rule rule;
  Census census;
};

/// How many attractors the text lists unless it is told otherwise.
constexpr std::uint64_t attractors_on_screen = 8;

/// A summary of about twenty lines, with a line for each listed attractor. Says what it left out.
void write_text(Output& output, const Analysis& analysis);

/// Everything, as one JSON object. `more` is further members, each ending in a comma and a newline.
void write_json(Output& output, const Analysis& analysis, const Resources& resources = {},
                std::string_view more = "");

/// Everything, as CSV tables in `folder`, which must exist.
void write_tables(const std::filesystem::path& folder, const Analysis& analysis,
                  const Resources& resources = {});

}  // namespace hopcube
