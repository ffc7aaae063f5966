// What every analysis says in the same words: the network and its rule.
#pragma once

#include <cstdint>
#include <string>

#include "hopcube/io/output.hpp"
#include "hopcube/model/network.hpp"
#include "hopcube/model/rule.hpp"

namespace hopcube::report {

/// "4 complex neurons, hermitian, T = 0".
std::string network_words(const Network& network);

/// The lines "Network" and "Rule".
void write_heading(Output& output, const Network& network, const Rule& rule);

/// The line that closes a short list of attractors, if any are `left`.
void write_left_out(Output& output, std::uint64_t left);

/// The opening brace, and the members that describe the network and its rule.
void open_json(Output& output, const Network& network, const Rule& rule);

}  // namespace hopcube::report
