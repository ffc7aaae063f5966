// Options and steps that several subcommands share.
#pragma once

#include <functional>
#include <string>

#include "hopcube/io/output.hpp"
#include "hopcube/model/rule.hpp"
#include "hopcube/runtime/resources.hpp"

#include "cli/command.hpp"

namespace hopcube::cli {

/// --mode, --order, --ties and --anti.
void add_rule_options(Command& command, Rule& rule);

/// The same, for a command that knows more orders and so reads --order itself.
void add_rule_options(Command& command, Rule& rule, const std::string& more_order_help,
                      const std::function<void(const std::string&)>& read_order);

/// --threads and --memory. Also shows progress, if standard error is a terminal.
void add_resource_options(Command& command, Resources& resources);

/// Has `write` fill a file, or standard output if `path` is "-".
void write_result(const std::string& path, const std::function<void(Output&)>& write);

/// Prints a note to standard error.
void warn(const std::string& message);

}  // namespace hopcube::cli
