#pragma once

#include "gui/charts/chart_traces.h"
#include "gui/charts/plot.h"
#include "gui/look/widgets.h"
#include "gui/pages/shared/curve_state.h"
#include "gui/session/refresher.h"

namespace thresher::gui {

class ChartHeading;
class Placeholder;

/// A live chart of the grid. It draws at once from what it has, and fetches on another thread what has changed or come
/// into sight. Once it has scrolled out of sight, the grid gives it another metric.
class CurveChart : public Card {
    Q_OBJECT

public:
    CurveChart(Session& session, CurveState& state);

    [[nodiscard]] Plot& plot() const { return *m_plot; }
    /// It has no series while it is idle.
    [[nodiscard]] const ChartSpec& spec() const { return m_spec; }
    void setSpec(const ChartSpec& spec);
    [[nodiscard]] bool isSettled() const { return m_refresher->isSettled(); }
    [[nodiscard]] bool isFullSize() const;
    void toggleFullSize();
    void openExport() { m_export->click(); }
    /// In the order in which Tab goes through them.
    [[nodiscard]] QWidgetList inputs() const { return {m_showAll, m_export, m_enlarge, m_more, m_plot}; }

Q_SIGNALS:
    /// `trial` is the one under the pointer.
    void menuWanted(const QPoint& onScreen, std::optional<thresher::TrialId> trial);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    QLayout* makeHeader(Session& session);
    void followState();
    void followZoom();
    void load();
    void draw();
    [[nodiscard]] bool isIdle() const { return m_spec.series.empty(); }

    CurveState& m_state;
    ChartSpec m_spec;
    ChartTraces m_traces;
    Plot* m_plot;
    ChartHeading* m_heading;
    QToolButton* m_showAll = nullptr;
    QToolButton* m_export = nullptr;
    QToolButton* m_enlarge = nullptr;
    QToolButton* m_more = nullptr;
    LineLabel* m_remarks;
    Placeholder* m_placeholder;
    Refresher* m_refresher;
    /// Most loads are over before "Loading…" could be read, and it would only flicker.
    QTimer m_patience;
    bool m_isFollowingZoom = false;
};

} // namespace thresher::gui
