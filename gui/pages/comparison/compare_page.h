#pragma once

#include "gui/models/app_context.h"
#include "gui/session/refresher.h"

#include <QWidget>

class QComboBox;
class QTreeWidget;

namespace thresher::gui {

class CurvesPane;
class DiffView;
class Placeholder;

/// Trials of any experiments side by side: their values, their curves, and how two differ in config, code and packages.
class ComparePage : public QWidget {
    Q_OBJECT

public:
    explicit ComparePage(AppContext& app);

private:
    /// `differences` is called on another thread. It gives text for a DiffView.
    using Differences = QString (*)(Client&, const api::TrialView& from, const api::TrialView& to);
    QWidget* makeDiff(const QString& name, Differences differences);
    void load();
    /// The set of trials has changed.
    void showOthers();
    void showCurves();
    void showTable();
    [[nodiscard]] QString labelOf(const api::TrialView& trial) const;

    AppContext& m_app;
    std::vector<api::TrialView> m_trials;
    QTreeWidget* m_table;
    CurvesPane* m_curves;
    std::array<QComboBox*, 2> m_sides;
    /// By their views.
    std::map<const QWidget*, Refresher*> m_diffs;

    QWidget* m_body = nullptr;
    Placeholder* m_placeholder = nullptr;
    Refresher* m_refresher;
};

} // namespace thresher::gui
