#pragma once

#include "gui/models/view_state.h"
#include "gui/pages/shared/curve_chart.h"

#include <QStringListModel>

class QGridLayout;

namespace thresher::gui {

/// Charts of several metrics side by side, with one smoothing. Charts with the same x axis share zoom and cursor.
class CurvesPane : public QWidget {
    Q_OBJECT

public:
    explicit CurvesPane(Session& session);

    /// Where it keeps how it is set up.
    void setView(ViewState& view) { m_view = &view; }
    /// Starts afresh: `lists` ask which metrics there are, and `objective` is shown first.
    void setSubject(std::vector<api::ListSeries> lists, const std::string& objective);
    void setSources(std::vector<CurveContent::Source> sources, std::set<TrialId> highlighted = {},
                    const QString& caption = {});
    void setRungs(const api::ExperimentView& experiment);
    [[nodiscard]] const std::vector<CurveChart*>& charts() const { return m_charts; }

    static CurveContent::Source sourceOf(const api::TrialView& trial, const QString& name = {});

Q_SIGNALS:
    void picked(std::optional<thresher::TrialId> trial, Qt::KeyboardModifiers modifiers);
    void trialWanted(thresher::TrialId trial);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void addChart();
    void removeChart(CurveChart* chart);
    void arrangeCharts();
    /// The plots whose x axis is that of this chart.
    [[nodiscard]] std::vector<Plot*> plotsLike(const CurveChart& chart) const;
    void onSeriesListed(std::vector<SeriesName> series);
    void assignMetrics();
    void contentChanged();

    Session& m_session;
    ViewState* m_view = nullptr;
    CurveContent m_content;
    std::vector<api::ListSeries> m_lists;
    SeriesName m_objective;
    std::vector<SeriesName> m_series;
    QStringListModel* m_names;
    std::vector<CurveChart*> m_charts;
    /// What the user has picked. The other charts take the most telling metrics that there are so far.
    std::map<CurveChart*, SeriesName> m_chosen;
    bool m_hasUserArranged = false;
    QGridLayout* m_grid;
    LineLabel* m_caption;
    Refresher* m_refresher;
};

} // namespace thresher::gui
