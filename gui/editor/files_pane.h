#pragma once

#include "gui/client/code_snapshot.h"
#include "gui/session/refresher.h"

#include <QWidget>

class QLabel;
class QTreeWidget;

namespace thresher::gui {

class Placeholder;

/// The files that a config's trials would get, or why they cannot be sent.
class FilesPane : public QWidget {
    Q_OBJECT

public:
    FilesPane();

    void setListing(const CodeListing& listing);
    void setProblem(const QString& problem);

private:
    QLabel* m_summary;
    QTreeWidget* m_files;
    Placeholder* m_placeholder;
};

} // namespace thresher::gui
