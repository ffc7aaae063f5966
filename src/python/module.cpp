// The extension module hopcube._core. It runs the command line's own subcommands on tables in
// memory, so it has no defaults or checks of its own. hopcube/_core.pyi lists what it holds.
#include <algorithm>

#include <pybind11/pybind11.h>

#include "cli/commands.hpp"
#include "python/result.hpp"
#include "python/tables.hpp"

namespace hopcube::python {
namespace {

std::unique_ptr<cli::Command> make_command(std::string_view name, Job& job) {
  static const std::map<std::string_view, cli::MakeCommand> makers{
      {"analyze", cli::make_analyze},       {"graph", cli::make_graph},
      {"trace", cli::make_trace},           {"verify", cli::make_verify},
      {"minimize", cli::make_minimize},     {"generate", cli::make_generate},
      {"store", cli::make_store},           {"dummy-node", cli::make_dummy_node},
      {"experiment", cli::make_experiment}, {"show", cli::make_show}};
  return makers.at(name)(job);
}

const cli::Option& find_option(const cli::Command& command, std::string_view name) {
  const auto& options = command.usage().options;
  const auto found = std::ranges::find_if(
      options, [&](const cli::Option& option) { return option.is_named(name); });
  if (found == options.end()) throw py::key_error(std::string(name));
  return *found;
}

/// A table is known to the reader, and in its messages, as "<weights>" or "<threshold>".
std::string stand_in_path(std::string_view option) {
  std::string path = "<";
  for (const unsigned char letter : option.substr(option.find_first_not_of('-'))) {
    path += static_cast<char>(std::tolower(letter));
  }
  return path + ">";
}

void give(cli::Command& command, Job& job, std::string_view name, py::handle value) {
  const cli::Option& option = find_option(command, name);
  const bool is_flag = option.kind == cli::Option::Kind::flag;
  if (is_flag != py::isinstance<py::bool_>(value)) {
    throw py::type_error(
        fmt::format("{} takes {}True or False", name, is_flag ? "" : "a value, not "));
  }
  if (is_flag) {
    if (value.cast<bool>()) command.give(option, "");
  } else if (py::isinstance<py::bytes>(value) || py::isinstance<py::str>(value)) {
    command.give(option, value.cast<std::string>());
  } else {
    const std::string path = stand_in_path(name);
    job.lend(path, value.cast<const LoadedTable&>());
    command.give(option, path);
  }
}

Result run(std::string_view name, const py::dict& options, const py::object& show) {
  Job job(show);
  const auto command = make_command(name, job);
  for (const auto& [option, value] : options) {
    give(*command, job, option.cast<std::string_view>(), value);
  }
  const InputGuard guard;
  job.run([&] { command->run(); });
  return {job.take_results()};
}

py::dict option_help(std::string_view name) {
  struct HelpJob : Job {
    using Job::Job;
    bool shows_help() const override { return true; }
  } job{py::none()};
  const auto command = make_command(name, job);
  py::dict help;
  for (const cli::Option& option : command->usage().options) {
    help[to_text(option.names.substr(option.names.find(',') + 1))] = option.help;
  }
  return help;
}

LoadedTable table_of(const Result& result) {
  const auto& [matrix, names] = result.get<Table>();
  return {matrix, {}, names};
}

}  // namespace
}  // namespace hopcube::python

PYBIND11_MODULE(_core, module) {
  using namespace hopcube::python;
  module.attr("version") = HOPCUBE_VERSION;
  bind_job(module);
  bind_tables(module);
  py::class_<Result> result(module, "Result");
  result.def("network", &Result::get<hopcube::Network>,
             py::return_value_policy::reference_internal);
  result.def("table", table_of);
  bind_writers(result);
  bind_census(result);
  module.def("run", run);
  module.def("option_help", option_help);
}
