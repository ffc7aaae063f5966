// The subcommands, each defined in the file of its name.
#pragma once

#include <memory>

#include "cli/command.hpp"

namespace hopcube::cli {

std::unique_ptr<Command> make_analyze(FrontEnd& front_end);
std::unique_ptr<Command> make_graph(FrontEnd& front_end);
std::unique_ptr<Command> make_trace(FrontEnd& front_end);
std::unique_ptr<Command> make_verify(FrontEnd& front_end);
std::unique_ptr<Command> make_minimize(FrontEnd& front_end);
std::unique_ptr<Command> make_generate(FrontEnd& front_end);
std::unique_ptr<Command> make_store(FrontEnd& front_end);
std::unique_ptr<Command> make_dummy_node(FrontEnd& front_end);
std::unique_ptr<Command> make_experiment(FrontEnd& front_end);
std::unique_ptr<Command> make_show(FrontEnd& front_end);
std::unique_ptr<Command> make_merge(FrontEnd& front_end);

}  // namespace hopcube::cli
