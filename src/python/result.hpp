#pragma once

#include <any>
#include <string>
#include <vector>

#include <pybind11/pybind11.h>

#include "hopcube/space/cycles.hpp"

#include "python/job.hpp"

namespace hopcube::python {

/// What a subcommand handed over: its result first, then what it takes to write it.
struct Result {
  std::vector<std::any> parts;
  /// For a census, made when an attractor is first spelled out.
  std::shared_ptr<const Cycles> cycles{};

  /// The part of this type, or null.
  template <class Part>
  const Part* find() const {
    for (const std::any& part : parts) {
      if (const auto* found = std::any_cast<Part>(&part)) return found;
    }
    return nullptr;
  }

  template <class Part>
  const Part& get() const {
    if (const auto* found = find<Part>()) return *found;
    throw py::type_error("this kind of result has no such part");
  }

  /// The subcommand's --threads and --memory, for further work in `job`.
  Resources resources(Job& job) const {
    const auto* given = find<Resources>();
    return job.adopt(given != nullptr ? *given : Resources{});
  }
};

/// Adds the methods that write a result out as the command line would.
void bind_writers(py::class_<Result>& result);

/// Adds the methods that give a census as arrays.
void bind_census(py::class_<Result>& result);

}  // namespace hopcube::python
