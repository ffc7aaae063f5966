#include "theory/catalog.hpp"

namespace hopcube::theory {

const std::vector<Claim>& catalog() {
  static const std::vector<Claim> claims{
      hermitian_serial(),     hermitian_parallel(),    serial_energy(),    parallel_energy(),
      skew_hermitian_cycle(), braided_cycle(),         field_norm(),       braided_transpose(),
      polar_phases(),         minimizer_anti_stable(), maximizer_stable(), anti_serial(),
      anti_serial_energy(),   anti_parallel(),         dummy_node(),       dummy_energy(),
      trace_identity(),       toeplitz_form(),         hebbian_stable(),   hebbian_anti_stable(),
      pattern_norm(),
  };
  return claims;
}

}  // namespace hopcube::theory
