#pragma once

#include "gui/editor/config_document.h"

namespace thresher::gui {

/// Something that is wrong with a config, or that its user is unlikely to mean.
struct ConfigProblem {
    enum class Weight : std::uint8_t {
        Warning,
        /// The search would run, and be worthless. Start asks first.
        Grave,
        Error
    };

    Weight weight = Weight::Warning;
    /// Line 0 for no place in the text.
    Location place;
    QString text;
    /// The label of `mend`; empty if there is no one-click remedy.
    QString remedy;
    ConfigDocument::Edit mend;
};

/// The checker's errors and warnings, and the editor's own doubts.
std::vector<ConfigProblem> problemsIn(const ConfigDocument& config);

} // namespace thresher::gui
