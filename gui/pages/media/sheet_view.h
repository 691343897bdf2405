#pragma once

#include "gui/pages/media/content.h"

#include <QTreeView>

namespace thresher::gui {

/// A script's table. A click on a title sorts it, and the order stays for the next table with the same columns.
class SheetView : public QTreeView {
    Q_OBJECT

public:
    SheetView();

    /// The content must be a Sheet.
    void setSheet(const SharedContent& content);

private:
    class Model;
    Model* m_model;
};

} // namespace thresher::gui
