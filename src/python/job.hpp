#pragma once

#include <any>
#include <map>
#include <string>
#include <vector>

#include <pybind11/pybind11.h>

#include "hopcube/runtime/resources.hpp"

#include "cli/front_end.hpp"
#include "cli/progress_line.hpp"

namespace hopcube::python {

namespace py = pybind11;

/// One call from Python into the library, and the front end that a subcommand sees in it.
class Job : public cli::FrontEnd {
 public:
  /// `show` is None, or takes a phase, the fraction done and a line of text: all empty at the end.
  explicit Job(py::object show) : show_(std::move(show)) {}

  /// Runs `work` without the GIL, until it ends or Ctrl-C stops it. Notes become warnings.
  void run(const std::function<void()>& work);

  /// The same resources, with their progress reported to this job.
  Resources adopt(Resources resources);

  /// `table` must outlive the job.
  void lend(const std::string& path, const LoadedTable& table) { tables_[path] = &table; }
  std::vector<std::any> take_results() { return std::move(results_); }

  void warn(const std::string& message) override { notes_.push_back(message); }
  void report_progress(std::string_view phase, double done) override;
  const std::atomic<bool>* catch_interrupt() override { return interrupt_; }
  const LoadedTable* find_loaded(const std::string& path) const override;
  bool shows_help() const override { return false; }
  bool keeps_results() const override { return true; }
  void keep(std::any&& result) override { results_.push_back(std::move(result)); }

 private:
  void finish();

  py::object show_;
  cli::ProgressLine line_;
  bool has_shown_ = false;
  /// Null off the main thread, which Ctrl-C does not reach.
  const std::atomic<bool>* interrupt_ = nullptr;
  std::map<std::string, const LoadedTable*> tables_;
  std::vector<std::string> notes_;
  std::vector<std::any> results_;
};

/// Text from the library, where a file's name need not be UTF-8.
py::str to_text(std::string_view text);

/// Adds `Refusal` and `Note`, the exception and the warning that jobs raise.
void bind_job(py::module_& module);

}  // namespace hopcube::python
