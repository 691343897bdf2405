#pragma once

#include <QDialog>

namespace thresher::gui {

/// The version and the licences. It has their full texts where those are installed.
class AboutDialog : public QDialog {
    Q_OBJECT

public:
    explicit AboutDialog(QWidget* parent);
};

} // namespace thresher::gui
