// The subcommands, each defined in the file of its name.
#pragma once

#include <memory>

#include "cli/command.hpp"

namespace hopcube::cli {

std::unique_ptr<Command> make_analyze(CLI::App& program);

std::unique_ptr<Command> make_graph(CLI::App& program);

std::unique_ptr<Command> make_trace(CLI::App& program);

std::unique_ptr<Command> make_verify(CLI::App& program);

std::unique_ptr<Command> make_minimize(CLI::App& program);

std::unique_ptr<Command> make_generate(CLI::App& program);

std::unique_ptr<Command> make_store(CLI::App& program);

std::unique_ptr<Command> make_dummy_node(CLI::App& program);

std::unique_ptr<Command> make_experiment(CLI::App& program);

std::unique_ptr<Command> make_show(CLI::App& program);

std::unique_ptr<Command> make_merge(CLI::App& program);

}  // namespace hopcube::cli
