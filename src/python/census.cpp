// A census as NumPy arrays. They are views of the library's own memory wherever it has the values.
#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include "hopcube/async/labels.hpp"
#include "hopcube/graph/export.hpp"
#include "hopcube/report/analysis.hpp"
#include "hopcube/report/async_analysis.hpp"
#include "hopcube/runtime/parallel.hpp"
#include "hopcube/space/cycles.hpp"
#include "hopcube/space/labels.hpp"

#include "python/result.hpp"

namespace hopcube::python {
namespace {

using py::literals::operator""_a;

/// A read-only view of one member of each row, which keeps `owner` alive. Counts and indices are
/// below 2^63, and are shown as signed so that NumPy's arithmetic on them stays in integers.
template <class Row, class Member>
py::array column(const std::vector<Row>& rows, Member Row::*member, py::handle owner) {
  using Shown = std::conditional_t<std::is_integral_v<Member>, std::int64_t, Member>;
  static_assert(sizeof(Shown) == sizeof(Member));
  py::array view(py::dtype::of<Shown>(), {rows.size()}, {sizeof(Row)},
                 rows.empty() ? nullptr : &(rows.front().*member), owner);
  py::detail::array_proxy(view.ptr())->flags &= ~py::detail::npy_api::NPY_ARRAY_WRITEABLE_;
  return view;
}

py::array signed_copy(std::span<const std::uint64_t> values) {
  return {py::dtype::of<std::int64_t>(), std::ssize(values), values.data()};
}

template <class Value>
py::array adopt_array(ZeroedArray<Value> values) {
  using Values = ZeroedArray<Value>;
  auto owned = std::make_unique<Values>(std::move(values));
  const py::capsule owner(owned.get(), [](void* held) { delete static_cast<Values*>(held); });
  const Values& kept = *owned.release();
  return {py::dtype::of<Value>(), static_cast<py::ssize_t>(kept.size()), kept.data(), owner};
}

/// Calls `visit` with the analysis of either kind.
template <class Visit>
auto visit_analysis(const Result& result, Visit visit) {
  if (const auto* analysis = result.find<AsyncAnalysis>()) return visit(*analysis);
  return visit(result.get<Analysis>());
}

py::object total_of(const AsyncCensus& census, std::string_view name) {
  if (name == "committed_states") return py::cast(census.committed_states);
  if (name == "probability_error") return py::cast(census.probability_error);
  if (name != "attractor_sizes") throw py::key_error(std::string(name));
  py::list sizes;
  for (const auto& [size, attractors] : census.attractor_sizes) {
    sizes.append(py::dict("size"_a = size, "attractors"_a = attractors));
  }
  return sizes;
}

py::object total_of(const Census& census, std::string_view name) {
  if (name == "garden_of_eden") return py::cast(census.garden_of_eden);
  if (name == "basin_entropy") return py::cast(census.basin_entropy());
  if (name == "mean_transient") return py::cast(census.mean_transient());
  if (name == "transient_histogram") return signed_copy(census.transient_histogram);
  if (name != "cycle_lengths") throw py::key_error(std::string(name));
  py::list lengths;
  for (const auto& [length, attractors, basin] : census.cycle_lengths) {
    lengths.append(py::dict("length"_a = length, "attractors"_a = attractors, "basin"_a = basin));
  }
  return lengths;
}

/// One at a time: converting them all would take half as long as a small census.
py::object total(const Result& result, std::string_view name) {
  return visit_analysis(result, [&](const auto& analysis) {
    if (name == "state_count") return py::cast(analysis.census.state_count);
    if (name == "attractor_count") return py::cast(analysis.census.attractor_count);
    return total_of(analysis.census, name);
  });
}

/// The listed attractors, without the columns that were not asked for.
py::dict columns(const py::object& self) {
  const auto& result = self.cast<const Result&>();
  py::dict views;
  if (const auto* analysis = result.find<AsyncAnalysis>()) {
    const auto& rows = analysis->census.attractors;
    views["size"] = column(rows, &AsyncAttractor::size, self);
    if (analysis->census.committed_states) {
      views["weak_basin"] = column(rows, &AsyncAttractor::weak_basin, self);
      views["strong_basin"] = column(rows, &AsyncAttractor::strong_basin, self);
    }
    if (analysis->census.probability_error) {
      views["probability"] = column(rows, &AsyncAttractor::probability, self);
    }
    views["first_index"] = column(rows, &AsyncAttractor::first_state, self);
    return views;
  }
  const auto& rows = result.get<Analysis>().census.attractors;
  views["length"] = column(rows, &Attractor::length, self);
  views["basin"] = column(rows, &Attractor::basin, self);
  views["longest_transient"] = column(rows, &Attractor::longest_transient, self);
  views["total_transient"] = column(rows, &Attractor::total_transient, self);
  views["first_index"] = column(rows, &Attractor::first_state, self);
  return views;
}

/// What the census does not keep of an attractor.
py::dict attractor_details(Result& result, std::size_t position) {
  if (const auto* analysis = result.find<AsyncAnalysis>()) {
    const AsyncCensus& census = analysis->census;
    return py::dict("indices"_a = signed_copy(census.states_of(census.attractors.at(position))));
  }
  const auto& [network, rule, census] = result.get<Analysis>();
  if (!result.cycles) result.cycles = std::make_shared<Cycles>(network, rule);
  const Cycle cycle = result.cycles->of(census.attractors.at(position));
  return py::dict("indices"_a = signed_copy(cycle.states), "tied"_a = cycle.tied,
                  "energy"_a = to_string(cycle.energy));
}

py::array successors(const Result& result, const py::object& show) {
  const auto& analysis = result.get<Analysis>();
  const std::uint64_t states = analysis.census.state_count;
  const std::uint64_t piece = std::min<std::uint64_t>(states, 1 << 16);
  ZeroedArray<StateIndex> next;
  Job job(show);
  job.run([&] {
    const Resources resources = result.resources(job);
    resources.require_memory(static_cast<double>(states) * sizeof(StateIndex),
                             "a table of successors");
    const Stepper stepper(analysis.network, analysis.rule);
    next = ZeroedArray<StateIndex>(states);
    parallel_for(resources, "successors", states / piece, [&](std::uint64_t task, std::size_t) {
      stepper.step_range(task * piece, next.span().subspan(task * piece, piece));
    });
  });
  return adopt_array(std::move(next)).view("int64");
}

py::tuple labels_and_depths(const Result& result, const py::object& show) {
  ZeroedArray<std::uint32_t> label;
  ZeroedArray<std::uint32_t> depth;
  const auto take = [&](auto labels) {
    label = std::move(labels.attractor);
    depth = std::move(labels.depth);
  };
  Job job(show);
  job.run([&] {
    visit_analysis(result, [&](const auto& analysis) {
      const Resources resources = result.resources(job);
      analysis.rule.mode == Mode::async
          ? take(label_async_states(analysis.network, analysis.rule, resources))
          : take(label_states(analysis.network, analysis.rule, resources));
    });
  });
  return py::make_tuple(adopt_array(std::move(label)), adopt_array(std::move(depth)));
}

Result network_of(const Result& result) {
  return visit_analysis(result, [](const auto& analysis) { return Result{{analysis.network}}; });
}

Result graph_of(const Result& result) {
  return visit_analysis(result, [&](const auto& analysis) {
    return Result{{analysis.network, analysis.rule, GraphOptions{}, result.get<Resources>()}};
  });
}

}  // namespace

void bind_census(py::class_<Result>& result) {
  result.def("total", total)
      .def("columns", columns)
      .def("attractor_details", attractor_details)
      .def("successors", successors)
      .def("labels_and_depths", labels_and_depths)
      .def("analyzed_network", network_of)
      .def("analyzed_graph", graph_of);
  result.attr("SEVERAL") = several_attractors;
}

}  // namespace hopcube::python
