#pragma once

#include "gui/pages/comparison/compared_trials.h"

#include <QWidget>

class QComboBox;

namespace thresher::gui {

/// The choice of two compared trials, which makes the tabs that show how those differ.
class PairDiffs : public QWidget {
    Q_OBJECT

public:
    PairDiffs(Session& session, const ComparedTrials& trials);

    QWidget* makeCodeTab();
    QWidget* makePackagesTab();

Q_SIGNALS:
    void pairChanged();

private:
    /// It is called on another thread, and gives text for a DiffView.
    using Differences = QString (*)(Client&, const api::TrialView& from, const api::TrialView& to);
    QWidget* makeTab(const QString& name, Differences differences);
    void listTrials();

    Session& m_session;
    const ComparedTrials& m_trials;
    std::array<QComboBox*, 2> m_sides;
};

} // namespace thresher::gui
