#pragma once

#include "gui/client/code_snapshot.h"

/// What a project's code says of how its script reports, where the config leaves that open.
namespace thresher {

/// Whether any of its Python files, or of the settings and shell scripts beside them, names wandb or mlflow.
bool mentionsTracker(const CodeListing& code);

/// For an entrypoint `module:function` whose module calls Optuna's `suggest_…`: the `key=value` assignments that make
/// it one of that kind, with the direction of its own study. `written` is the config as its user has it.
std::vector<std::string> optunaAssignments(const Json& written, const CodeListing& code);

} // namespace thresher
