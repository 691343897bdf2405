#pragma once

class QDialog;
class QString;
class QVBoxLayout;

namespace thresher::gui {

/// Gives a dialog about a server its heading and its column. The dialog is as high as what it holds.
QVBoxLayout* serverDialogColumn(QDialog& dialog, const QString& title);

} // namespace thresher::gui
