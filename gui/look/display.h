#pragma once

#include "gui/api/api.h"

#include <QColor>
#include <QString>

/// How values look, the same in every view.
namespace thresher::gui {

/// For Message's templates, in the window's language.
std::string translate(const char* english);

QString textOf(const std::string& text);
QString textOf(const Message& message);
QString textOf(ExperimentState state);
QString textOf(TrialState state);
/// "Steps", "Epoch", "Reports" or "Seconds"
QString stepsTitle(StepAxis axis);
/// Numbers follow the locale.
QString valueText(const Json& value);
QString sizeInLocale(std::int64_t bytes);
QString percentText(double share);
/// "2 h 05 min"
QString durationText(double seconds);
QString timeText(Millis time);
QString idText(TrialId trial);
/// "Trial 7"
QString nameText(TrialId trial);
/// "loss (training)"
QString nameText(const SeriesName& series);
QString listText(const std::vector<std::string>& items);
/// The words between commas.
std::vector<std::string> labelsIn(const QString& text);
/// Empty while there is no best trial.
QString bestText(const api::ExperimentView& experiment);
/// "40% · 3 min left"
QString progressText(const api::ExperimentView& experiment);
/// "1a2b3c4d5e6f (main), with changes"; empty without git.
QString gitText(const GitState& git);
/// As the locale writes numbers, or as files do.
std::optional<double> numberIn(const QString& text);
/// With a leading `~` replaced.
QString absolutePath(const QString& typed);
/// Without terminal codes, and without its last newline.
QString logText(std::string_view lines);
/// Tooltips would read users' text as HTML.
QString asToolTip(const QString& text);

/// A trial has one colour in every chart and table.
QColor colourOf(TrialId trial);
QColor colourOf(ExperimentState state);
QColor colourOf(TrialState state);
/// For the members of a short list, such as GPUs or groups.
QColor colourOfIndex(int index);

/// "This machine" for the local agent.
QString serverText(const std::string& agent);
QString nameText(const api::AgentView& agent);
/// "2 of 4 GPU slots busy"
QString slotsText(const api::AgentView& agent);

} // namespace thresher::gui
