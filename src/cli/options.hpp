// Options that several subcommands share.
#pragma once

#include <functional>
#include <string>

#include "hopcube/model/rule.hpp"
#include "hopcube/runtime/resources.hpp"

#include "cli/command.hpp"

namespace hopcube::cli {

/// --mode, --order, --ties and --anti.
void add_rule_options(Command& command, Rule& rule);

/// The same, for a command that knows more orders and so reads --order itself.
void add_rule_options(Command& command, Rule& rule, const std::string& more_order_help,
                      const std::function<void(const std::string&)>& read_order);

/// --threads and --memory. Also sends progress to the front end.
void add_resource_options(Command& command, Resources& resources);

}  // namespace hopcube::cli
