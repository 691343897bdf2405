#pragma once

#include "gui/look/plain_table.h"

#include <QMenu>

namespace thresher::gui {

class Session;

/// Copies or saves a table as LaTeX, Markdown or CSV.
class TableExportMenu : public QMenu {
    Q_OBJECT

public:
    /// `table` gives it as it is shown at that moment.
    TableExportMenu(Session& session, QWidget* parent, std::function<PlainTable()> table);

    /// For a row of controls.
    [[nodiscard]] QWidget* makeButton();

private:
    using Writer = QString (PlainTable::*)() const;

    void save(const QString& format, const QString& suffix, Writer write);

    Session& m_session;
    std::function<PlainTable()> m_table;
};

} // namespace thresher::gui
