#include "python/job.hpp"

#include <csignal>

#include "hopcube/model/refusal.hpp"

namespace hopcube::python {
namespace {

py::handle refusal_type;
py::handle note_type;
unsigned long main_thread = 0;

/// Only the main thread can ask Python about signals, and during a job it may be idle or seldom be
/// the one that reports. So while a watch lives, Ctrl-C also sets a flag that any thread can read.
class InterruptWatch {
 public:
  InterruptWatch() {
    if (PyThread_get_thread_ident() != main_thread || is_watching) return;
    sigaction(SIGINT, nullptr, &python_action);
    if (python_action.sa_handler == SIG_IGN || python_action.sa_handler == SIG_DFL ||
        (python_action.sa_flags & SA_SIGINFO) != 0) {
      return;
    }
    is_active_ = is_watching = true;
    interrupted = false;
    struct sigaction action = python_action;
    action.sa_handler = [](int signal) {
      python_action.sa_handler(signal);
      interrupted = true;
    };
    sigaction(SIGINT, &action, nullptr);
  }
  InterruptWatch(const InterruptWatch&) = delete;
  InterruptWatch& operator=(const InterruptWatch&) = delete;

  ~InterruptWatch() {
    if (!is_active_) return;
    sigaction(SIGINT, &python_action, nullptr);
    is_watching = false;
  }

  const std::atomic<bool>* flag() const { return is_active_ ? &interrupted : nullptr; }

 private:
  static inline struct sigaction python_action {};
  static inline std::atomic<bool> interrupted = false;
  /// A progress callback may start a job of its own.
  static inline bool is_watching = false;

  bool is_active_ = false;
};

struct Interrupted : std::exception {};

void translate(std::exception_ptr failure) {  // NOLINT(performance-unnecessary-value-param)
  try {
    std::rethrow_exception(std::move(failure));
  } catch (const Refusal& refusal) {
    PyErr_SetObject(refusal_type.ptr(), to_text(refusal.what()).ptr());
  } catch (const Interrupted&) {
    PyErr_SetNone(PyExc_KeyboardInterrupt);
  }
}

py::handle add_exception(py::module_& module, const std::string& name, const char* doc,
                         PyObject* base) {
  const py::handle type =
      PyErr_NewExceptionWithDoc(("hopcube." + name).c_str(), doc, base, nullptr);
  module.add_object(name.c_str(), type);
  return type;
}

}  // namespace

void Job::run(const std::function<void()>& work) {
  try {
    const InterruptWatch watch;
    interrupt_ = watch.flag();
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    const py::gil_scoped_release unlocked;
    work();
  } catch (...) {
    finish();
    throw;
  }
  finish();
}

void Job::finish() {
  const bool is_signalled = PyErr_CheckSignals() != 0;
  std::optional<py::error_already_set> signal;
  if (is_signalled) signal.emplace();
  if (has_shown_) show_("", 0, "");
  if (signal) throw *signal;
  for (const std::string& note : notes_) {
    // The user's frame is above the public function and the one that calls the extension.
    py::module_::import("warnings").attr("warn")(to_text(note), note_type, 3);
  }
}

Resources Job::adopt(Resources resources) {
  resources.on_progress = std::bind_front(&Job::report_progress, this);
  return resources;
}

void Job::report_progress(std::string_view phase, double done) {
  if (interrupt_ != nullptr && *interrupt_) throw Interrupted();
  if (show_.is_none()) return;
  const py::gil_scoped_acquire locked;
  has_shown_ = true;
  show_(phase, done, line_.text(phase, done));
}

const LoadedTable* Job::find_loaded(const std::string& path) const {
  const auto found = tables_.find(path);
  return found == tables_.end() ? nullptr : found->second;
}

py::str to_text(std::string_view text) {
  PyObject* const decoded = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace");
  if (decoded == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::str>(decoded);
}

void bind_job(py::module_& module) {
  main_thread =
      py::module_::import("threading").attr("main_thread")().attr("ident").cast<unsigned long>();
  refusal_type = add_exception(module, "Refusal",
                               "Bad input, or a request past a limit, in the command line's words.",
                               PyExc_ValueError);
  note_type = add_exception(module, "Note", "What the command line notes on standard error.",
                            PyExc_UserWarning);
  py::register_local_exception_translator(translate);
}

}  // namespace hopcube::python
