// The subcommands serve two front ends, the terminal and Python, so that each option's default and
// each check stand once. This is all that a subcommand knows of the one that runs it.
#pragma once

#include <any>
#include <atomic>
#include <string>
#include <string_view>

#include "hopcube/io/read.hpp"

namespace hopcube::cli {

class FrontEnd {
 public:
  virtual ~FrontEnd() = default;

  /// Passes on a note to the user.
  virtual void warn(const std::string& message) = 0;
  /// As `Resources::on_progress`.
  virtual void report_progress(std::string_view phase, double done) = 0;
  /// A flag that Ctrl-C sets from now on, for a job that can stop with what it has.
  virtual const std::atomic<bool>* catch_interrupt() = 0;

  /// If not, the text of the help is not kept, which counts in a loop over small networks.
  virtual bool shows_help() const { return true; }
  /// The table that stands in for the file of this name, if there is one.
  virtual const LoadedTable* find_loaded(const std::string& /*path*/) const { return nullptr; }
  /// Whether results go to `keep` as objects, in place of standard output.
  virtual bool keeps_results() const { return false; }
  virtual void keep(std::any&& /*result*/) {}
};

}  // namespace hopcube::cli
