#pragma once

#include "gui/session/session.h"

class QAction;

namespace thresher::gui {

/// The commands that name, star, tag, annotate and hide some trials, for a table's menu.
class MarkActions : public QObject {
    Q_OBJECT

public:
    /// Their keys work while `table` has the focus, once it has added `all`.
    MarkActions(Session& session, QWidget* table);

    [[nodiscard]] QList<QAction*> all() const { return {m_edit, m_star, m_hide}; }
    /// If all of them are starred or hidden, the command undoes that.
    void setTrials(std::vector<TrialId> trials, bool areStarred, bool areHidden);

    void star(std::vector<TrialId> trials, bool isStarred);
    void hide(std::vector<TrialId> trials, bool isHidden);

Q_SIGNALS:
    /// The table may want to show its column of tags.
    void tagged();

private:
    void edit();

    Session& m_session;
    QWidget* m_table;
    std::vector<TrialId> m_trials;
    bool m_areStarred = false;
    bool m_areHidden = false;
    QAction* m_edit;
    QAction* m_star;
    QAction* m_hide;
};

} // namespace thresher::gui
