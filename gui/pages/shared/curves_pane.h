#pragma once

#include "gui/pages/shared/chart_grid.h"

namespace thresher::gui {

class CurveControls;
class CurveLegend;

/// A chart of every metric that some trials have, with its controls and legend.
class CurvesPane : public QWidget {
    Q_OBJECT

public:
    explicit CurvesPane(Session& session);

    /// Where it keeps how it is set up.
    void setView(ViewState& view) { m_state->setView(view); }
    /// Starts afresh: `lists` ask which metrics there are, and `objective` is shown first.
    void setSubject(std::vector<api::ListSeries> lists, const std::string& objective);
    /// The best first.
    void setSources(std::vector<CurveContent::Source> sources, std::set<TrialId> highlighted = {},
                    const QString& caption = {});
    void setRungs(const api::ExperimentView& experiment);
    /// Beside its own controls.
    void addControl(QWidget* control);
    [[nodiscard]] const CurveContent& content() const { return m_state->content(); }
    /// Those in sight.
    [[nodiscard]] const std::vector<CurveChart*>& charts() const { return m_grid->charts(); }

    static CurveContent::Source sourceOf(const api::TrialView& trial, const QString& name = {}) {
        return gui::sourceOf(trial, name);
    }

Q_SIGNALS:
    void picked(std::optional<thresher::TrialId> trial, Qt::KeyboardModifiers modifiers);
    /// A chart's menu offers these two only if they are connected.
    void trialWanted(thresher::TrialId trial);
    void hidingWanted(thresher::TrialId trial);

protected:
    /// Takes all but the settings and the rung lines. With `hasLeftOut`, a lack of sources is put down to a filter.
    void setContent(CurveContent next, bool hasLeftOut);
    void keyPressEvent(QKeyEvent* event) override;

private:
    void listSeries();
    void placeRungs();
    void onChanges(const api::Changes& changes);
    void adopt(CurveChart* chart);
    void showMenu(CurveChart& chart, const QPoint& onScreen, std::optional<TrialId> trial);
    void explainBlank();
    void explainMarks();

    CurveState* m_state;
    ChartGrid* m_grid;
    CurveControls* m_controls;
    CurveLegend* m_legend;
    Placeholder* m_placeholder;
    Refresher* m_listing;
    Refresher* m_rungs;
    Refresher* m_marks;
    std::vector<api::ListSeries> m_lists;
    /// What the catalog has been asked for with.
    std::pair<std::string, bool> m_listedFor;
    bool m_isListed = false;
    bool m_hasLeftOut = false;
};

} // namespace thresher::gui
