// MATLAB's .mat, of every version, through matio.
#include <filesystem>
#include <memory>
#include <mutex>

#include <dlfcn.h>
#include <matio.h>

#include "hopcube/io/limits.hpp"
#include "hopcube/io/write.hpp"
#include "hopcube/model/refusal.hpp"

#include "io/mat_framing.hpp"
#include "io/matrix_builder.hpp"
#include "io/stored_array.hpp"

namespace hopcube::io {
namespace {

#ifdef HOPCUBE_MATIO_LIBRARY
// Linked the usual way, matio brings 35 libraries and adds 4.6 ms to every start of the program.
void* matio_function(const char* name) {
  static void* const library = dlopen(HOPCUBE_MATIO_LIBRARY, RTLD_LAZY);
  void* const function = library == nullptr ? nullptr : dlsym(library, name);
  if (function == nullptr) throw Refusal("reading it needs the library " HOPCUBE_MATIO_LIBRARY);
  return function;
}
#define MATIO(function) reinterpret_cast<decltype(&(function))>(matio_function(#function))
#else
#define MATIO(function) function
#endif

/// Neither matio nor HDF5 may be entered by two threads.
std::recursive_mutex matio_mutex;

/// matio reports most damage only to its log, and goes on.
std::string matio_complaint;

void check_matio(bool succeeded) {
  const std::string complaint = std::exchange(matio_complaint, {});
  if (succeeded && complaint.empty()) return;
  throw Refusal("the MAT file is truncated or damaged{}{}", complaint.empty() ? "" : ": ",
                printable(complaint.substr(0, complaint.find('\n'))));
}

struct MatFile {
  explicit MatFile(const std::string& path) {
    matio_complaint.clear();
    MATIO(Mat_LogInitFunc)
    ("hopcube", [](int level, char* message) {
      if (level <= MATIO_LOG_LEVEL_CRITICAL && matio_complaint.empty()) matio_complaint = message;
    });
    handle.reset(MATIO(Mat_Open)(path.c_str(), MAT_ACC_RDONLY));
    check_matio(handle != nullptr);
  }

  std::lock_guard<std::recursive_mutex> lock{matio_mutex};
  std::unique_ptr<mat_t, decltype(&Mat_Close)> handle{nullptr, MATIO(Mat_Close)};
  std::vector<std::unique_ptr<matvar_t, decltype(&Mat_VarFree)>> variables;
};

std::string_view dtype_of(matio_types type) {
  switch (type) {
    case MAT_T_DOUBLE:
      return "=f8";
    case MAT_T_SINGLE:
      return "=f4";
    case MAT_T_INT8:
      return "=i1";
    case MAT_T_INT16:
      return "=i2";
    case MAT_T_INT32:
      return "=i4";
    case MAT_T_INT64:
      return "=i8";
    case MAT_T_UINT8:
      return "=u1";
    case MAT_T_UINT16:
      return "=u2";
    case MAT_T_UINT32:
      return "=u4";
    case MAT_T_UINT64:
      return "=u8";
    default:
      throw Refusal("it does not hold numbers");
  }
}

/// MATLAB stores column by column, and imaginary parts apart.
Matrix read_columns(const matvar_t& variable, const void* data, std::size_t rows,
                    std::size_t columns) {
  const std::string_view dtype = dtype_of(variable.data_type);
  const std::ptrdiff_t item = dtype.back() - '0';
  RawArray array{data, dtype, rows, columns, item, item * static_cast<std::ptrdiff_t>(rows)};
  if (variable.isComplex != 0 && data != nullptr) {
    const auto& parts = *static_cast<const mat_complex_split_t*>(data);
    array.data = parts.Re;
    array.imaginary = parts.Im;
  }
  check_matio(array.data != nullptr);
  return to_matrix(array);
}

Matrix read_sparse(const matvar_t& variable, std::size_t rows, std::size_t columns) {
  const auto& sparse = *static_cast<const mat_sparse_t*>(variable.data);
  check_matio(sparse.njc == columns + 1 && sparse.jc[0] == 0);
  std::vector<Entry> places;
  for (std::size_t column = 0; column < columns; ++column) {
    const std::size_t end = sparse.jc[column + 1];
    check_matio(end >= places.size() && end <= sparse.nir && end <= sparse.ndata);
    while (places.size() < end) places.push_back({sparse.ir[places.size()], column});
  }
  return scatter(rows, columns, places,
                 places.empty() ? Matrix() : read_columns(variable, sparse.data, places.size(), 1));
}

Matrix read_variable_data(const MatFile& file, matvar_t& variable) {
  const std::size_t rows = variable.dims[0];
  const std::size_t columns = variable.dims[1];
  check_size(rows, columns);
  check_matio(MATIO(Mat_VarReadDataAll)(file.handle.get(), &variable) == 0 &&
              variable.data != nullptr);
  return variable.class_type == MAT_C_SPARSE ? read_sparse(variable, rows, columns)
                                             : read_columns(variable, variable.data, rows, columns);
}

/// Lists a variable, or the fields of a struct as "net.W".
void list_variable(const std::shared_ptr<MatFile>& file, matvar_t& variable,
                   const std::string& name, StoredArrays& arrays) {
  const bool is_flat = variable.rank == 2 && variable.dims != nullptr;
  if (is_flat && variable.class_type == MAT_C_STRUCT && variable.dims[0] * variable.dims[1] == 1) {
    for (unsigned k = 0; k < MATIO(Mat_VarGetNumberOfFields)(&variable); ++k) {
      matvar_t* const field = MATIO(Mat_VarGetStructFieldByIndex)(&variable, k, 0);
      if (field != nullptr && field->name != nullptr)
        list_variable(file, *field, name + "." + field->name, arrays);
    }
  } else if (is_flat && variable.class_type >= MAT_C_SPARSE &&
             variable.class_type <= MAT_C_UINT64) {
    add_array(arrays, {name, variable.dims[0], variable.dims[1],
                       [file, &variable] { return Sheet{read_variable_data(*file, variable)}; }});
  } else {
    add_array(arrays, unreadable_array(name, "it is not a matrix of numbers with two dimensions"));
  }
}

}  // namespace

StoredArrays list_mat(std::string_view bytes, const std::string& path) {
  if (path == "-" || !std::filesystem::is_regular_file(path)) {
    throw Refusal("a MAT file cannot be read from a stream; give its name");
  }
  check_mat_framing(bytes);
  const auto file = std::make_shared<MatFile>(path);
  StoredArrays arrays;
  while (matvar_t* const variable = MATIO(Mat_VarReadNextInfo)(file->handle.get())) {
    file->variables.emplace_back(variable, MATIO(Mat_VarFree));
    list_variable(file, *variable, variable->name == nullptr ? "" : variable->name, arrays);
  }
  check_matio(true);
  if (arrays.empty()) throw Refusal("the MAT file holds no variables");
  return arrays;
}

}  // namespace hopcube::io
