// What `hopcube analyze --mode async` prints and saves.
#pragma once

#include <filesystem>

#include "hopcube/async/census.hpp"
#include "hopcube/io/output.hpp"

namespace hopcube {

/// An asynchronous census, with what it is a census of.
struct AsyncAnalysis {
  Network network;
  Rule rule;
  AsyncCensus census;
};

/// A summary with a line for each listed attractor. Says what it left out.
void write_text(Output& output, const AsyncAnalysis& analysis);

/// Everything that the census holds, as one JSON object.
void write_json(Output& output, const AsyncAnalysis& analysis, const Resources& resources = {});

/// The same as CSV tables in `folder`, which must exist.
void write_tables(const std::filesystem::path& folder, const AsyncAnalysis& analysis,
                  const Resources& resources = {});

/// An attractor's smallest state with * for each neuron that changes on it: "[1+i * -1-i]".
std::string format_pattern(const Network& network, const AsyncAttractor& attractor);

}  // namespace hopcube
