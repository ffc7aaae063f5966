// Results as text, through the writers that the command line uses.
#include <pybind11/stl.h>

#include "hopcube/experiment/experiment.hpp"
#include "hopcube/graph/export.hpp"
#include "hopcube/io/show.hpp"
#include "hopcube/minima/write.hpp"
#include "hopcube/report/heat_map.hpp"
#include "hopcube/report/report.hpp"
#include "hopcube/theory/audit.hpp"
#include "hopcube/theory/verdict.hpp"
#include "hopcube/trajectory/trace.hpp"

#include "python/result.hpp"

namespace hopcube::python {
namespace {

template <class Listing>
Listing for_screen(Listing analysis) {
  auto& listed = analysis.census.attractors;
  listed.resize(std::min<std::size_t>(listed.size(), attractors_on_screen));
  return analysis;
}

/// Calls `write` with each part of one of these types.
template <class... Parts, class Write>
void with_parts(const Result& result, Write write) {
  const auto visit = [&](const auto* part) {
    if (part != nullptr) write(*part);
  };
  (visit(result.find<Parts>()), ...);
}

void write_result_text(Output& output, const Result& result, Job& /*job*/) {
  with_parts<Analysis, AsyncAnalysis>(
      result, [&](const auto& analysis) { write_text(output, for_screen(analysis)); });
  with_parts<Network, Table, Trace, Verification, FixedPoints, Experiment>(
      result, [&](const auto& part) { write_text(output, part); });
  if (const auto* audit = result.find<MemoryAudit>()) write_text(output, *audit);
  if (const auto* spectrum = result.find<Spectrum>()) write_csv(output, *spectrum);
  if (const auto* optima = result.find<Optima>()) {
    write_text(output, *optima, result.get<InputFormat>());
  }
}

void write_result_json(Output& output, const Result& result, Job& job) {
  with_parts<Network, Table, Trace, Verification, Optima, FixedPoints, Spectrum, Experiment>(
      result, [&](const auto& part) { write_json(output, part); });
  if (const auto* analysis = result.find<Analysis>()) {
    const auto* audit = result.find<MemoryAudit>();
    write_json(output, *analysis, result.resources(job), audit ? json_member(*audit) : "");
  }
  if (const auto* analysis = result.find<AsyncAnalysis>()) {
    write_json(output, *analysis, result.resources(job));
  }
}

void write_result_svg(Output& output, const Result& result, Job& /*job*/) {
  if (const auto* network = result.find<Network>()) output.write(heat_map_svg(*network));
  if (const auto* experiment = result.find<Experiment>()) write_svg(output, *experiment);
}

py::str collect(const py::object& show, const std::function<void(Output&, Job&)>& write) {
  Output output;
  Job job(show);
  job.run([&] { write(output, job); });
  return to_text(output.take());
}

template <void (*write)(Output&, const Result&, Job&)>
py::str written(const Result& result, const py::object& show) {
  return collect(show, [&](Output& output, Job& job) { write(output, result, job); });
}

py::str graph_text(const Result& result, const std::optional<std::string>& format,
                   const py::object& show) {
  GraphOptions options = result.get<GraphOptions>();
  if (format) options.format = from_name<GraphFormat>(*format, "--format");
  if (options.format > GraphFormat::svg) {
    throw Refusal("{} is not text; give out= for a file, or name another format",
                  to_name(options.format));
  }
  return collect(show, [&](Output& output, Job& job) {
    options.on_note = std::bind_front(&Job::warn, &job);
    write_graph(output, result.get<Network>(), result.get<Rule>(), options, result.resources(job));
  });
}

py::dict figures(const Result& result) {
  py::dict pictures;
  with_parts<Analysis, AsyncAnalysis>(result, [&](const auto& analysis) {
    for (const auto& [name, svg] : figures_of(analysis)) pictures[to_text(name)] = to_text(svg);
  });
  return pictures;
}

std::optional<std::string> audit_member(const Result& result) {
  const auto* audit = result.find<MemoryAudit>();
  return audit != nullptr ? std::optional(json_member(*audit)) : std::nullopt;
}

}  // namespace

void bind_writers(py::class_<Result>& result) {
  result.def("text", written<write_result_text>)
      .def("json", written<write_result_json>)
      .def("svg", written<write_result_svg>)
      .def("graph_text", graph_text)
      .def("figures", figures)
      .def("audit_member", audit_member);
}

}  // namespace hopcube::python
