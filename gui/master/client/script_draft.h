#pragma once

#include "gui/master/api_checkpoints.h"
#include "gui/master/client/code_snapshot.h"

namespace thresher {

/// Whether the script, or a file that it seems to import, uses `thresher` or `determined`. With no script, any file
/// counts.
bool usesCoreApi(const CodeListing& code, const std::string& script);

/// The command that runs a module of our Python package with the user's `python3`.
std::vector<std::string> pythonModule(const std::string& name);

/// A config for a plain script or a problem of DeepHyper's, from the user's `python3`. The script is read, and not run.
/// An empty `configFolder` is the script's.
std::string draftConfigFor(const fs::path& script, const fs::path& configFolder = {});

/// Which of a draft's marked lines a test may fill in: those that the user has neither changed nor overruled.
struct OpenLines {
    bool objective = false;
    bool pattern = false;
    bool resume = false;
};
OpenLines openLinesOf(const std::string& config, const std::vector<std::string>& overrides = {});

/// What tests have found for those lines.
struct DraftAnswers {
    std::optional<std::string> objective;
    /// Empty if the script has saved nothing.
    std::optional<std::string> pattern;
    /// Why the draft's guess is left out; empty if it works.
    std::optional<Message> resumeFlaw;
};

/// The config with its open lines filled in and unmarked. All its other bytes stay.
std::string completedDraft(const std::string& config, const DraftAnswers& answers);

/// The `checkpoint_pattern` for the models among a trial's outputs, which also fits other trials. Empty if there is
/// none.
std::string checkpointPatternFor(const std::vector<api::OutputFile>& outputs);

} // namespace thresher
