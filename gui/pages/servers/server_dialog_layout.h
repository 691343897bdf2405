#pragma once

class QDialog;
class QString;
class QVBoxLayout;

namespace thresher::gui {

/// Gives a dialog about a server its heading and its column, and a height in lines of text. It keeps that size
/// from step to step, so that its buttons stay on screen and in their place.
QVBoxLayout* serverDialogColumn(QDialog& dialog, const QString& title, int lines);

} // namespace thresher::gui
