#pragma once

#include "gui/charts/plot.h"
#include "gui/charts/traces.h"
#include "gui/look/widgets.h"
#include "gui/session/refresher.h"

class QAbstractItemModel;
class QCheckBox;

namespace thresher::gui {

class Placeholder;

/// What the charts of a pane draw.
struct CurveContent {
    struct Source {
        std::vector<TrialId> trials;
        bool isGroup = false;
        QString name;
        QString plainName;
        QColor colour;
        StepAxes axes;
        /// Its hyperparameters, for the tooltip.
        QString details;
    };

    /// The most important first.
    std::vector<Source> sources;
    std::set<TrialId> highlighted;
    std::vector<Tick> rungs;
    StepAxis rungAxis = StepAxis::Step;
    bool isByTime = false;
    double smoothing = 0;
};

/// The live chart of one metric. It draws at once from what it has, and fetches on another thread what has changed or
/// come into sight.
class CurveChart : public Card {
    Q_OBJECT

public:
    CurveChart(Session& session, const CurveContent& content, QAbstractItemModel& metrics);

    [[nodiscard]] Plot& plot() const { return *m_plot; }
    [[nodiscard]] const SeriesName& series() const { return m_series; }
    /// What its steps count. A curve that counts something else is drawn only against time.
    [[nodiscard]] StepAxis axis() const { return m_axis; }
    void setSeries(const SeriesName& series, int row);
    void setRemovable(bool isRemovable) { m_remove->setVisible(isRemovable); }
    /// Drops the zoom and the loaded curves, because changes to those will no longer be announced.
    void startOver();
    void contentChanged();
    /// These trials have new points.
    void trialsChanged(const std::set<TrialId>& trials);
    [[nodiscard]] bool isSettled() const { return m_refresher->isSettled(); }

Q_SIGNALS:
    void metricChosen(int row);
    void removalWanted();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    using Key = std::pair<bool, std::vector<TrialId>>;

    void load();
    void draw();
    void chooseAxis();
    void showLosses();
    [[nodiscard]] bool fitsAxis(const CurveContent::Source& source) const;
    [[nodiscard]] TraceQuery wantedQuery() const;

    const CurveContent& m_content;
    SeriesName m_series;
    StepAxis m_axis = StepAxis::Step;
    Plot* m_plot;
    QComboBox* m_metric;
    QCheckBox* m_isLog;
    QToolButton* m_remove;
    LineLabel* m_losses;
    Placeholder* m_placeholder;
    Refresher* m_refresher;
    /// What `m_slots` were loaded for.
    TraceQuery m_query;
    std::optional<Extent> m_zoom;
    std::map<Key, TraceSlot> m_slots;
    std::set<TrialId> m_stale;
};

} // namespace thresher::gui
