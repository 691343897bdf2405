#pragma once

#include "gui/charts/curve_chart.h"
#include "gui/models/trial_model.h"
#include "gui/window/session.h"

class QComboBox;
class QLabel;

namespace thresher::gui {

/// The live chart of one experiment, and the choice of its metric.
class CurvesPane : public QWidget {
    Q_OBJECT

public:
    CurvesPane(Session& session, const TrialModel& trials);

    /// Call whenever the experiment changes. The curves follow within a moment.
    void setExperiment(const api::ExperimentView& experiment);
    void setSelected(const std::set<TrialId>& trials);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void scheduleRefresh();
    void refresh();
    void offerSeries(const std::vector<SeriesName>& series);
    void fetchCurves();
    void finishRefresh();
    [[nodiscard]] std::vector<TrialId> trialsToShow() const;

    Session& m_session;
    const TrialModel& m_trials;
    api::ExperimentView m_experiment;
    std::vector<SeriesName> m_series;
    /// What the user picked; until then, the searcher's metric once it has points.
    std::optional<SeriesName> m_chosen;
    QComboBox* m_seriesBox;
    QLabel* m_caption;
    CurveChart* m_chart;
    QTimer m_timer;
    bool m_isFetching = false;
    bool m_isStale = false;
};

} // namespace thresher::gui
