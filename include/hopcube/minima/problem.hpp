// Other ways to state a form: a Toeplitz row, and the Max-Cut and QUBO files of the Biq Mac
// library.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "hopcube/io/read.hpp"
#include "hopcube/model/names.hpp"
#include "hopcube/model/network.hpp"

namespace hopcube {

enum class InputFormat { matrix, toeplitz, maxcut, qubo };

constexpr std::array<std::string_view, 4> names_of(InputFormat) {
  return {"matrix", "toeplitz", "maxcut", "qubo"};
}

/// The Toeplitz matrix with this first row, and its conjugate below the diagonal. It is Hermitian
/// unless the first entry has an imaginary part.
Matrix hermitian_toeplitz(const Matrix& first_row);

/// The network whose form is the problem's own objective. A Max-Cut file gives real states and the
/// weight of the cut, which is to be maximised; a QUBO file gives binary states and x'Qx. Both
/// ignore `source.alphabet` and refuse a threshold.
Network read_problem(const NetworkSource& source, InputFormat format);

}  // namespace hopcube
