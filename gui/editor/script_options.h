#pragma once

#include "common/os/files.h"
#include "gui/editor/yaml_text.h"

namespace thresher::gui {

/// An option of the entrypoint's script that the entrypoint does not give.
struct ScriptOption {
    QString name;
    /// Its name and flags, as a hyperparameter would be called to reach it.
    QStringList spellings;
    /// The YAML of a range around its default.
    QString values;
    QString help;

    [[nodiscard]] bool isSetIn(const YamlText& config) const;
};

/// What decides which options there are.
struct ScriptCall {
    fs::path folder;
    Json entrypoint;
    std::string argsStyle;
    bool operator==(const ScriptCall&) const = default;
};

/// Reads the script with the user's `python3`, without running it. It blocks, and throws if that fails.
std::vector<ScriptOption> optionsLeftOpenBy(const ScriptCall& call);

} // namespace thresher::gui
