#include "python/tables.hpp"

#include <complex>

#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include "hopcube/io/numbers.hpp"
#include "hopcube/io/text.hpp"
#include "hopcube/kernel/stepper.hpp"
#include "hopcube/model/names.hpp"
#include "hopcube/model/refusal.hpp"
#include "hopcube/model/structure.hpp"
#include "hopcube/model/value_writer.hpp"

#include "python/job.hpp"

namespace hopcube::python {
namespace {

using Cells = std::vector<std::vector<std::string>>;

/// A vector is one row.
LoadedTable table_from_array(const py::array& array, std::string_view dtype) {
  const py::ssize_t axes = array.ndim();
  if (axes > 2) throw Refusal("the array has {} dimensions, and a matrix has 2", axes);
  RawArray raw{.data = array.data(), .dtype = dtype, .rows = 1, .columns = 1};
  if (axes > 0) {
    raw.columns = array.shape(axes - 1);
    raw.column_stride = array.strides(axes - 1);
  }
  if (axes > 1) {
    raw.rows = array.shape(0);
    raw.row_stride = array.strides(0);
  }
  const py::gil_scoped_release unlocked;
  return {to_matrix(raw)};
}

LoadedTable table_from_cells(const Cells& rows) {
  const std::size_t columns = rows.empty() ? 0 : rows[0].size();
  std::vector<Number> numbers;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].size() != columns) {
      throw Refusal("the table is ragged: row {} has {}, but row 1 has {}", row + 1,
                    counted(rows[row].size(), "cell"), columns);
    }
    for (std::size_t column = 0; column < columns; ++column) {
      try {
        numbers.push_back(parse_number(rows[row][column]));
      } catch (const Refusal& refusal) {
        throw Refusal("row {}, column {}: {}", row + 1, column + 1, refusal.what());
      }
    }
  }
  return {to_matrix(rows.size(), columns, std::move(numbers))};
}

Cells exact_cells(const LoadedTable& table) {
  const Matrix& matrix = table.matrix;
  const ValueWriter values(matrix.denominator());
  Cells rows(matrix.rows());
  for (std::size_t k = 0; const Gaussian& entry : matrix.numerators()) {
    values.append(rows[k++ / matrix.columns()].emplace_back(), entry);
  }
  return rows;
}

py::array rounded_array(const LoadedTable& table) {
  const Matrix& matrix = table.matrix;
  py::array_t<std::complex<double>> array({matrix.rows(), matrix.columns()});
  for (auto* cell = array.mutable_data(); const auto& [re, im] : matrix.numerators()) {
    *cell++ = {to_double({re, matrix.denominator()}), to_double({im, matrix.denominator()})};
  }
  return array;
}

/// A row for each index, with the value of each part.
py::array part_values(const Network& network, const py::array_t<StateIndex>& indices) {
  require_indexable(network);
  const auto index = indices.unchecked<1>();
  const std::size_t parts = network.parts();
  py::array_t<double> array({static_cast<std::size_t>(index.size()), parts});
  double* cell = array.mutable_data();
  for (py::ssize_t k = 0; k < index.size(); ++k) {
    if (index(k) >> parts != 0) throw Refusal("the network has no state of index {}", index(k));
    for (std::size_t part = 0; part < parts; ++part) {
      *cell++ = part_value(network.alphabet(), (index(k) >> part & 1) != 0);
    }
  }
  return array;
}

StateIndex index_of(const Network& network, std::string_view state) {
  require_indexable(network);
  return to_index(parse_state(state, network.alphabet(), network.neurons()));
}

}  // namespace

void bind_tables(py::module_& module) {
  py::class_<LoadedTable>(module, "Table")
      .def(py::init<>())
      .def_readwrite("row_names", &LoadedTable::row_names)
      .def_readwrite("column_names", &LoadedTable::column_names)
      .def("cells", exact_cells)
      .def("rounded", rounded_array);
  module.def("table_from_array", table_from_array);
  module.def("table_from_cells", table_from_cells);

  py::class_<Network>(module, "Network")
      .def("neurons", &Network::neurons)
      .def("names", &Network::names)
      .def("has_threshold", &Network::has_threshold)
      .def("alphabet", [](const Network& network) { return to_name(network.alphabet()); })
      .def("weights",
           [](const Network& network) {
             return LoadedTable{network.weight_matrix(), {}, network.names()};
           })
      .def("threshold",
           [](const Network& network) { return LoadedTable{network.threshold_matrix()}; })
      .def("structure", structure_names)
      .def("part_values", part_values)
      .def("index_of", index_of);
}

}  // namespace hopcube::python
