#pragma once

#include "gui/cli/command_group.h"
#include "gui/client/job.h"

namespace thresher::cli {

/// What `run -- COMMAND` and `track` share.
struct JobOptions {
    std::string name;
    std::string metric;

    /// Gives the options that it adds.
    std::vector<CLI::Option*> declare(CLI::App& command) {
        return {
            command.add_option("--name", name, "What to call a job; by default, as its script")->type_name("NAME"),
            command.add_option("--metric", metric, "The metric that tells a job's best checkpoint")->type_name("NAME")};
    }

    [[nodiscard]] JobOrder orderFor(const Arguments& arguments, std::vector<std::string> overrides) const {
        return {.command = arguments.command.value_or(std::vector<std::string>()),
                .folder = fs::current_path(),
                .name = name,
                .metric = metric,
                .overrides = std::move(overrides)};
    }
};

} // namespace thresher::cli
