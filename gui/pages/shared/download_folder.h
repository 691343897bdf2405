#pragma once

#include "common/os/files.h"

class QLayout;
class QLineEdit;

/// The field in which the user says where downloads go.
namespace thresher::gui {

/// The field begins with the folder of the last download.
QLineEdit* makeDownloadFolderField();

/// With its label, and a button to browse.
QLayout* downloadFolderRow(QLineEdit* field);

/// Remembers the folder for the next time.
fs::path useDownloadFolder(const QLineEdit& field);

} // namespace thresher::gui
