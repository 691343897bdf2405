#pragma once

#include "gui/master/api.h"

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
/// Numbers follow the locale.
QString valueText(const Json& value);
/// Tooltips would read users' text as HTML.
QString asToolTip(const QString& text);

/// A trial wears one colour in every chart and table.
QColor colourOf(TrialId trial);
QColor colourOf(ExperimentState state);
QColor colourOfGpu(int index);

/// "This machine" for the local agent.
QString nameText(const api::AgentView& agent);

} // namespace thresher::gui
