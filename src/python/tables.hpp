#pragma once

#include <pybind11/pybind11.h>

namespace hopcube::python {

/// Adds `Table` and `Network`: exact numbers, from and to arrays.
void bind_tables(pybind11::module_& module);

}  // namespace hopcube::python
