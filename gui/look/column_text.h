#pragma once

#include "gui/api/columns.h"
#include "gui/look/number_format.h"

#include <QColor>

/// What the columns of trials are called, and how their cells read.
namespace thresher::gui {

using ColumnKind = api::TrialColumn::Kind;

/// The column of sparklines. Its value is the result.
// NOLINTNEXTLINE(bugprone-throwing-static-initialization): so short a name takes no memory.
inline const api::TrialColumn curveColumn{ColumnKind::Result, "curve"};
/// In the column of states, a trial that is paused by its search and not by a user.
inline constexpr const char* waitingState = "waiting";

struct ColumnTitles {
    api::ColumnNames names;
    /// The metric that the results are of; empty if there is none, or more than one.
    std::string objective;
    StepAxis axis = StepAxis::Step;

    /// Ours are translated, and the user's are as typed.
    [[nodiscard]] QString titleOf(const api::TrialColumn& column) const;
    /// By its name or by its title.
    [[nodiscard]] std::optional<api::TrialColumn> find(const QString& name) const;
    /// The columns to choose from: ours, the hyperparameters, the metrics, their statistics, and the options.
    [[nodiscard]] std::vector<api::TrialColumn> offered() const;
    /// Whether the column of results stands in for that one.
    [[nodiscard]] bool isObjective(const api::TrialColumn& column) const;
};

/// "Hyperparameter", "Highest value"; empty for one of ours.
QString kindText(const api::TrialColumn& column);
/// On one line. Empty for an empty cell.
QString cellText(const api::TrialColumn& column, const Json& value, const NumberFormat& format = {},
                 const QLocale& locale = {});
/// With every digit.
QString exactCellText(const api::TrialColumn& column, const Json& value);

bool isWaiting(const api::TrialView& trial);
/// The English name of its state, or `waitingState`.
std::string stateNameOf(const api::TrialView& trial);
QColor colourOfState(const std::string& name);

} // namespace thresher::gui
