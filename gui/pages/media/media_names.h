#pragma once

#include "gui/pages/media/media_catalogue.h"

#include <QWidget>

class QLineEdit;
class QTreeWidget;

namespace thresher::gui {

/// The names under which there are media, with a search.
class MediaNames : public QWidget {
    Q_OBJECT

public:
    MediaNames();

    /// It emits nothing.
    void setNames(const std::set<MediaName>& names, const MediaName& current);

Q_SIGNALS:
    void chosen(const thresher::gui::MediaName& name);

private:
    void list();

    std::set<MediaName> m_names;
    MediaName m_current;
    /// By row.
    std::vector<MediaName> m_listed;
    QLineEdit* m_search;
    QTreeWidget* m_table;
};

} // namespace thresher::gui
