#include "gui/pages/experiment/experiment_tabs.h"

#include "gui/look/display.h"
#include "gui/pages/experiment/experiment_details.h"
#include "gui/pages/experiment/experiment_media.h"
#include "gui/pages/experiment/insights_pane.h"
#include "gui/pages/experiment/parallel_pane.h"
#include "gui/pages/experiment/records_pane.h"
#include "gui/pages/experiment/rungs_pane.h"
#include "gui/pages/experiment/scatter_pane.h"
#include "gui/pages/experiment/trial_curves.h"
#include "gui/pages/shared/idle_gpu_hint.h"
#include "gui/pages/shared/views_button.h"

#include <QScopedValueRollback>
#include <QTabBar>

namespace thresher::gui {

ExperimentTabs::ExperimentTabs(AppContext& app, Leaderboard& board)
    : m_board(board), m_details(new ExperimentDetails(app)), m_media(new ExperimentMedia(app, board, this)) {
    setUpTabs(*this, tr("Views"));
    const auto padded = [](QWidget* view) { return layOutTab(new QWidget, {view}); };
    add("curves", tr("Curves"), makeCurves(app), false);
    add("rungs", tr("Rungs"), padded(new RungsPane(app, board)), true);
    add("parallel", tr("Parallel coordinates"), padded(new ParallelPane(app, board)), true);
    add("scatter", tr("Scatter"), padded(new ScatterPane(app.session(), board)), true);
    add("records", tr("Records"), padded(new RecordsPane(app.session(), board)), true);
    add("insights", tr("Insights"), padded(new InsightsPane(app.session(), board)), true);
    add("media", tr("Media"), m_media, false);
    add("details", tr("Notes and config"), m_details, false);
    setCornerWidget(new ViewsButton(board.view()));
    connect(&board.view(), &ViewState::replaced, this, &ExperimentTabs::restoreTab);
    connect(m_media, &ExperimentMedia::hasAnyChanged, this, &ExperimentTabs::restoreTab);
    connect(this, &QTabWidget::currentChanged, this, [this](int tab) {
        if (!m_isRestoring) {
            m_board.view().set("tab", m_keys.value(tab).toStdString());
        }
    });
    restoreTab();
}

QWidget* ExperimentTabs::makeCurves(AppContext& app) {
    auto* curves = new TrialCurves(app.session(), m_board);
    connect(curves, &CurvesPane::trialWanted, &app, &AppContext::trialWanted);
    auto* hint = new IdleGpuHint(app, m_board.view(), curves, IdleGpuHint::Subject::Experiment);
    const auto watch = [this, hint] {
        std::vector<const api::TrialView*> trials;
        for (const TrialModel::Row& row : m_board.trials().rows()) {
            trials.push_back(&row.trial);
        }
        hint->setTrials(trials);
    };
    connect(&m_board, &Leaderboard::modelReset, hint, watch);
    connect(&m_board, &Leaderboard::changed, new Refresher(app.session(), curves, 2000, watch), &Refresher::markStale);
    curves->layout()->setContentsMargins({});
    return layOutTab(new QWidget, {hint, {curves, 1}});
}

void ExperimentTabs::setExperiment(const api::ExperimentView& experiment) {
    for (const int tab : m_comparing) {
        setTabVisible(tab, !experiment.isJob);
    }
    m_details->setExperiment(experiment);
}

void ExperimentTabs::add(const char* key, const QString& title, QWidget* view, bool comparesTrials) {
    m_keys << key;
    const int tab = addTab(view, title);
    if (comparesTrials) {
        m_comparing.push_back(tab);
    }
}

void ExperimentTabs::restoreTab() {
    const QScopedValueRollback restoring(m_isRestoring, true);
    const auto tab = static_cast<int>(m_keys.indexOf(textOf(m_board.view().get<std::string>("tab"))));
    // Until it is known whether there are media, their tab shows only if the user was on it.
    setTabVisible(indexOf(m_media), m_media->hasAny().value_or(tab == indexOf(m_media)));
    setCurrentIndex(tab >= 0 && isTabVisible(tab) ? tab : 0);
}

} // namespace thresher::gui
