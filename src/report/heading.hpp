// What every analysis says first: the network and its rule.
#pragma once

#include <string>

#include "hopcube/io/output.hpp"
#include "hopcube/model/network.hpp"
#include "hopcube/model/rule.hpp"

namespace hopcube::report {

/// "hermitian, toeplitz" or "unstructured".
std::string structure_words(const Network& network);

/// The lines "Network" and "Rule".
void write_heading(Output& output, const Network& network, const Rule& rule);

/// The opening brace, and the members that describe the network and its rule.
void open_json(Output& output, const Network& network, const Rule& rule);

}  // namespace hopcube::report
