#include "gui/pages/servers/queue_pane.h"

#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/look/tables.h"

namespace thresher::gui {

QueuePane::QueuePane(AppContext& app)
    : m_app(app),
      m_table(makeListing(tr("Queue"), {tr("Trial"), tr("Experiment"), tr("Priority"), tr("Why it waits")})),
      m_placeholder(new Placeholder(m_table)) {
    layOutTab(this, {m_table});
    m_refresher = new Refresher(app.session(), this, 400, [this] {
        m_refresher->call(api::ListQueue{}, std::bind_front(&QueuePane::list, this));
    });
    m_placeholder->showLoading();
    showFailuresIn(m_placeholder, m_refresher);
    connect(&app, &AppContext::experimentsChanged, m_refresher, &Refresher::markStale);
    connect(m_table, &QTreeWidget::itemActivated, this,
            [this](const QTreeWidgetItem* item) { Q_EMIT m_app.trialWanted(TrialId{item->text(0).toLongLong()}); });
}

void QueuePane::list(const api::Trials& waiting) {
    const auto priorityOf = [this](const api::TrialView& trial) {
        const api::ExperimentView* experiment = m_app.experiments().find(trial.experiment);
        return experiment != nullptr ? experiment->priority : 0;
    };
    std::vector<api::TrialView> trials = waiting.trials;
    std::ranges::stable_sort(trials, {}, priorityOf);
    trimListing(*m_table, static_cast<int>(trials.size()));
    for (int place = 0; place < std::ssize(trials); ++place) {
        const api::TrialView& trial = trials[place];
        setListingRow(*m_table, place,
                      {idText(trial.id), m_app.experiments().nameOf(trial.experiment), valueText(priorityOf(trial)),
                       textOf(trial.reason)},
                      dotIcon(colourOf(trial.id)));
    }
    if (trials.empty()) {
        m_placeholder->showMessage("good", tr("Nothing is waiting"),
                                   tr("Trials that wait for a slot show here, each with its reason."));
    } else {
        m_placeholder->hide();
    }
}

} // namespace thresher::gui
