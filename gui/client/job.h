#pragma once

#include "gui/api/api.h"
#include "gui/api/workspace.h"

namespace thresher {

/// One command to run once, with no config file.
struct JobOrder {
    /// Its arguments; or one text for `sh`.
    std::vector<std::string> command;
    fs::path folder;
    std::string name;
    int slots = 1;
    std::optional<ExperimentId> after;
    /// What tells its best checkpoint; may be empty.
    std::string metric;
    std::vector<std::string> overrides;

    /// As one would type it.
    [[nodiscard]] std::string commandText() const;
    /// What runs it, with the program first.
    [[nodiscard]] std::vector<std::string> arguments() const;
};

/// In quotes only if `sh` needs them.
std::string shellWord(const std::string& text);

/// The order that a job was started with.
JobOrder jobOrderOf(const api::Config& config);

api::Submit prepareJob(const JobOrder& order, const Workspace& workspace);

/// For a command that its user runs in `order.folder`, and that meets its run at `socket`.
api::Submit prepareTracking(JobOrder order, const fs::path& socket, const Workspace& workspace);

} // namespace thresher
