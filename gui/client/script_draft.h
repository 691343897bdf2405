#pragma once

#include "gui/client/code_snapshot.h"

namespace thresher {

/// Whether the script, or a file that it seems to import, uses `thresher` or `determined`. With no script, any file
/// counts.
bool usesCoreApi(const CodeListing& code, const std::string& script);

/// The command that runs a module of our Python package with the user's `python3`.
std::vector<std::string> pythonModule(const std::string& name);

struct PythonQuestion {
    std::string moduleName;
    std::vector<std::string> arguments;
    /// What the module prints before its answer, since the user's Python may print things of its own.
    std::string mark;
    /// The code of the error if no answer comes, and the path that it names.
    std::string failure;
    fs::path subject;
};

/// Runs such a module, and gives all that follows the mark.
std::string askPython(const PythonQuestion& question);

/// A config for a plain script or a problem of DeepHyper's, from the user's `python3`. The script is read, and not run.
/// An empty `configFolder` is the script's. `job` is a job's command, whose arguments the draft keeps.
std::string draftConfigFor(const fs::path& script, const fs::path& configFolder = {},
                           const std::vector<std::string>& job = {});

} // namespace thresher
