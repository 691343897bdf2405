#pragma once

#include "gui/pages/comparison/compared_trials.h"

#include <QTreeWidget>

namespace thresher::gui {

/// The compared trials, a row each, with a column for each hyperparameter in which they differ.
class ComparedList : public QTreeWidget {
    Q_OBJECT

public:
    ComparedList(AppContext& app, const ComparedTrials& trials);

    [[nodiscard]] std::set<TrialId> selected() const;
    /// As a click on its curve does. No trial clears the selection.
    void pick(std::optional<TrialId> trial, Qt::KeyboardModifiers modifiers);
    [[nodiscard]] QAction* removal() const { return m_remove; }

private:
    void showTrials();

    const ComparedTrials& m_trials;
    QAction* m_remove;
};

} // namespace thresher::gui
