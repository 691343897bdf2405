#include "gui/pages/start/work_overview.h"

#include "gui/look/display.h"
#include "gui/look/tables.h"
#include "gui/look/widgets.h"
#include "gui/pages/start/recent_experiments.h"
#include "gui/session/refresher.h"

#include <QHeaderView>

namespace thresher::gui {
namespace {

QString trialCountsText(const api::ExperimentView& experiment) {
    QStringList parts{
        WorkOverview::tr("%1 of %2").arg(valueText(experiment.endedTrials()), valueText(experiment.plannedTrials))};
    if (const std::int64_t failed = experiment.count(TrialState::Failed); failed > 0) {
        parts << WorkOverview::tr("%n failed", nullptr, static_cast<int>(failed));
    }
    return parts.join(" · ");
}

} // namespace

WorkOverview::WorkOverview(AppContext& app)
    : m_app(app), m_underWay(makeSection(tr("Under way"), tr("Progress"))),
      m_recent(makeSection(tr("Recently used"), tr("Ended"))) {
    setLayout(column({m_underWay.whole, m_recent.whole}, 16));
    auto* refresher = new Refresher(app.session(), this, 500, [this] { refresh(); });
    connect(&app, &AppContext::experimentsChanged, refresher, &Refresher::markStale);
    onThemeChange(this, [this] { refresh(); });
}

void WorkOverview::showEvent(QShowEvent* /*event*/) {
    refresh();
}

WorkOverview::Section WorkOverview::makeSection(const QString& title, const QString& timeTitle) {
    QTreeWidget* table = makeListing(title, {tr("Experiment"), tr("State"), tr("Trials"), tr("Best"), timeTitle});
    widenFirstColumn(*table);
    table->setTextElideMode(Qt::ElideMiddle);
    table->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table->viewport()->setCursor(Qt::PointingHandCursor);
    for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated}) {
        connect(table, signal, this, [this](const QTreeWidgetItem* item) {
            Q_EMIT m_app.experimentWanted(ExperimentId{item->data(0, Qt::UserRole).toLongLong()});
        });
    }
    return {widgetOf(column({makeTag(TextRole::Heading, title), table})), table};
}

void WorkOverview::refresh() {
    constexpr std::size_t mostRows = 8;
    std::vector<const api::ExperimentView*> underWay;
    std::vector<const api::ExperimentView*> ended;
    for (const api::ExperimentView* one : recentExperiments(m_app, m_app.experiments().all().size())) {
        (hasEnded(one->state) ? ended : underWay).push_back(one);
    }
    // What runs must not be crowded out by what is paused.
    std::ranges::stable_partition(underWay, [](const auto* one) { return one->count(TrialState::Running) > 0; });
    underWay.resize(std::min(underWay.size(), mostRows));
    std::ranges::sort(underWay, std::greater{}, &api::ExperimentView::id);
    ended.resize(std::min(ended.size(), mostRows));
    list(m_underWay, underWay);
    list(m_recent, ended);
}

void WorkOverview::list(const Section& section, const std::vector<const api::ExperimentView*>& experiments) {
    QTreeWidget& table = *section.table;
    int count = 0;
    for (const api::ExperimentView* one : experiments) {
        const QString best = one->bestMetric ? textOf(one->metric) + " " + valueText(*one->bestMetric) : QString();
        QTreeWidgetItem* item = setListingRow(
            table, count++,
            {QString("#%1 %2").arg(numberOf(one->id)).arg(textOf(one->name)), ExperimentModel::stateText(*one),
             trialCountsText(*one), best, hasEnded(one->state) ? timeText(one->ended) : progressText(*one)},
            ExperimentModel::hasProblem(*one) ? icon("warning", &Theme::warning) : dotIcon(colourOf(one->state)));
        item->setData(0, Qt::UserRole, qlonglong{numberOf(one->id)});
        item->setForeground(2, one->count(TrialState::Failed) > 0 ? theme().bad : theme().text);
    }
    trimListing(table, count);
    table.setFixedHeight(table.header()->sizeHint().height() + (count * table.sizeHintForRow(0)) +
                         (2 * table.frameWidth()));
    section.whole->setVisible(count > 0);
}

} // namespace thresher::gui
