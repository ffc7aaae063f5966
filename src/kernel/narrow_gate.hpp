#pragma once

#include "hopcube/kernel/gates.hpp"

namespace hopcube {

/// A form that is >= 0 at the same states, with smaller terms if these lie close to the multiples
/// of one unit: tenths stored as floats, say, or 1e19 beside 1. The multiples often cancel there,
/// and what is left would be lost in any rounding of the whole. So the unit is shrunk until it only
/// just outweighs the remainders, which spares the kernel most of its exact arithmetic.
AffineForm narrow_gate(AffineForm gate);

}  // namespace hopcube
