#include "cli/options.hpp"

namespace hopcube::cli {

void add_rule_options(Command& command, Rule& rule) {
  add_rule_options(command, rule, "",
                   [&rule](const std::string& value) { rule.order = parse_order(value); });
}

void add_rule_options(Command& command, Rule& rule, const std::string& more_order_help,
                      const std::function<void(const std::string&)>& read_order) {
  command.choice("--mode", "A step updates all neurons, sweeps them in order, or picks any one",
                 rule.mode);
  command.option("--order", "LIST",
                 "The serial order, such as 3,1,2; 1+2,3+4 makes two blocks" + more_order_help,
                 read_order);
  command.choice("--ties", "sign(0) is +1, is -1, or keeps the value", rule.ties);
  command.flag("--anti", "Take -sign(h) in place of sign(h)", rule.anti);
}

void add_resource_options(Command& command, Resources& resources) {
  command.number("--threads", "K", "Threads to use (default: all cores)", resources.threads, 1,
                 1024);
  command.option("--memory", "SIZE", "A cap on memory, such as 4G (default: 3/4 of what is free)",
                 [&resources](const std::string& value) { resources.memory = parse_bytes(value); });
  resources.on_progress = std::bind_front(&FrontEnd::report_progress, &command.front_end());
}

}  // namespace hopcube::cli
