#pragma once

#include <QLabel>

class QTreeView;

namespace thresher::gui {

enum class TextRole : std::uint8_t { Heading, Body, Caption };

/// A label that wraps, and never reads its text as HTML.
QLabel* makeLabel(TextRole role, const QString& text = {});

/// Makes tables behave alike.
void setUpTable(QTreeView& table);

} // namespace thresher::gui
