#include "gui/pages/experiment/experiment_tabs.h"

#include "gui/look/display.h"
#include "gui/pages/experiment/experiment_details.h"
#include "gui/pages/experiment/insights_pane.h"
#include "gui/pages/experiment/parallel_pane.h"
#include "gui/pages/experiment/records_pane.h"
#include "gui/pages/experiment/rungs_pane.h"
#include "gui/pages/experiment/scatter_pane.h"
#include "gui/pages/experiment/trial_curves.h"
#include "gui/pages/shared/views_button.h"

#include <QTabBar>

namespace thresher::gui {

ExperimentTabs::ExperimentTabs(AppContext& app, Leaderboard& board)
    : m_board(board), m_details(new ExperimentDetails(app)) {
    setUpTabs(*this, tr("Views"));
    const auto padded = [](QWidget* view) { return layOutTab(new QWidget, {view}); };
    add("curves", tr("Curves"), new TrialCurves(app.session(), board), false);
    add("rungs", tr("Rungs"), padded(new RungsPane(app, board)), true);
    add("parallel", tr("Parallel coordinates"), padded(new ParallelPane(app, board)), true);
    add("scatter", tr("Scatter"), padded(new ScatterPane(app.session(), board)), true);
    add("records", tr("Records"), padded(new RecordsPane(app.session(), board)), true);
    add("insights", tr("Insights"), padded(new InsightsPane(app.session(), board)), true);
    add("details", tr("Notes and config"), m_details, false);
    setCornerWidget(new ViewsButton(board.view()));
    connect(&board.view(), &ViewState::replaced, this, &ExperimentTabs::restoreTab);
    connect(this, &QTabWidget::currentChanged, this,
            [this](int tab) { m_board.view().set("tab", m_keys.value(tab).toStdString()); });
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
    const auto tab = m_keys.indexOf(textOf(m_board.view().get<std::string>("tab")));
    setCurrentIndex(std::max(0, static_cast<int>(tab)));
}

} // namespace thresher::gui
