// The claims. "Dynamics" is Garimella, Valle, Vieira, Rayala and Munugoti (arXiv:2503.19885), and
// "Forms" is Rama Murthy and Nischal, "Optimization of Real, Hermitian Quadratic Forms".
#pragma once

#include <vector>

#include "hopcube/theory/verify.hpp"

#include "theory/claim.hpp"

namespace hopcube::theory {

Claim hermitian_serial();
Claim anti_serial();

Claim hermitian_parallel();
Claim anti_parallel();
Claim skew_hermitian_cycle();
Claim braided_cycle();
Claim conjectured_lengths(const std::vector<Interval>& lengths);

Claim conjectured_transient(std::uint64_t most_steps);

Claim serial_energy();
Claim anti_serial_energy();
Claim parallel_energy();
Claim field_norm();

Claim minimizer_anti_stable();
Claim maximizer_stable();

Claim dummy_node();

Claim dummy_energy();
Claim trace_identity();
Claim toeplitz_form();
Claim braided_transpose();
Claim polar_phases();

Claim hebbian_stable();
Claim hebbian_anti_stable();
Claim pattern_norm();

/// The claims of the two papers, in the order of every listing.
const std::vector<Claim>& catalog();

}  // namespace hopcube::theory
