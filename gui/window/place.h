#pragma once

#include "common/base/ids.h"

#include <QString>

#include <vector>

namespace thresher::gui {

/// Names what the window shows, for the sidebar, the history and the next start.
struct Place {
    /// The numbers are stored in the user's settings.
    enum class Kind : std::uint8_t {
        Start,
        Experiments,
        Servers,
        Models,
        Downloads,
        Comparison,
        Experiment,
        Trial,
        Draft,
        AllTrials
    };

    Kind kind = Kind::Start;
    /// An id, or a draft's file.
    QString subject;

    static Place of(ExperimentId experiment) { return {Kind::Experiment, QString::number(numberOf(experiment))}; }
    static Place of(TrialId trial) { return {Kind::Trial, QString::number(numberOf(trial))}; }
    /// Reads what `text` writes.
    static Place from(const QString& text);
    [[nodiscard]] QString text() const { return QString::number(static_cast<int>(kind)) + ":" + subject; }
    bool operator==(const Place&) const = default;
};

/// A place that is always there, in the sidebar and in the View menu.
struct FixedPlace {
    Place::Kind kind;
    QString title;
    QString iconName;
};

/// In the order in which they are shown.
std::vector<FixedPlace> fixedPlaces();

} // namespace thresher::gui
