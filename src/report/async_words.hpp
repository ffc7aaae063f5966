// Phrases that the text and the page of an asynchronous analysis share.
#pragma once

#include <string>

#include "hopcube/async/census.hpp"

namespace hopcube::report {

/// "4 fixed points and 3 cyclic, of 2 to 60 states".
std::string attractor_kinds(const AsyncCensus& census);

/// Two digits, rounded up.
std::string format_error_bound(double error);

}  // namespace hopcube::report
