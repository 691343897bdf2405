#pragma once

#include "gui/look/theme.h"

#include <QIcon>

namespace thresher::gui {

/// A symbol of resources/icons/symbols.svg. It takes its colour from the theme when it is painted, at any scale.
QIcon icon(const QString& name, QColor Theme::* colour = &Theme::text);

/// A filled circle, for trials and states.
QIcon dotIcon(const QColor& colour);

} // namespace thresher::gui
