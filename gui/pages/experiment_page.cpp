#include "gui/pages/experiment_page.h"

#include "gui/models/display.h"
#include "gui/pages/curves_pane.h"
#include "gui/pages/log_view.h"
#include "gui/pages/notice_bar.h"
#include "gui/pages/widgets.h"

#include <QHeaderView>
#include <QSortFilterProxyModel>
#include <QSplitter>
#include <QTabWidget>
#include <QTreeView>
#include <QVBoxLayout>

namespace thresher::gui {

namespace {

/// Equal cells keep the order of their trials, however often the rows change.
class TrialSorter : public QSortFilterProxyModel {
public:
    using QSortFilterProxyModel::QSortFilterProxyModel;

protected:
    [[nodiscard]] bool lessThan(const QModelIndex& one, const QModelIndex& other) const override {
        return one.data(sortRole()) == other.data(sortRole()) ? one.row() < other.row()
                                                              : QSortFilterProxyModel::lessThan(one, other);
    }
};

} // namespace

ExperimentPage::ExperimentPage(Session& session)
    : m_session(session), m_trials(new TrialModel(this)), m_sorted(new TrialSorter(this)),
      m_title(makeLabel(TextRole::Heading)), m_summary(makeLabel(TextRole::Caption)), m_notice(new NoticeBar),
      m_tabs(new QTabWidget), m_curves(new CurvesPane(session, *m_trials)), m_log(new LogView(session)),
      m_table(new QTreeView) {
    m_sorted->setSourceModel(m_trials);
    m_sorted->setSortRole(TrialModel::sortRole);
    setUpTable(*m_table);
    m_table->setAccessibleName(tr("Trials"));
    m_table->setModel(m_sorted);
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->setSortingEnabled(true);
    m_tabs->addTab(m_curves, tr("Curves"));
    m_tabs->addTab(m_log, tr("Log"));

    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(m_tabs);
    splitter->addWidget(m_table);
    splitter->setSizes({6000, 4000});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(16, 12, 16, 12);
    column->addWidget(m_title);
    column->addWidget(m_summary);
    column->addWidget(m_notice);
    column->addWidget(splitter, 1);

    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ExperimentPage::followSelection);
    connect(m_table, &QTreeView::activated, this, [this] { m_tabs->setCurrentWidget(m_log); });
    connect(m_tabs, &QTabWidget::currentChanged, this, [this] {
        if (m_tabs->currentWidget() == m_log && !selectedTrial()) {
            m_table->setCurrentIndex(m_sorted->index(0, 0));
        }
    });
    connect(&session, &Session::attached, this, &ExperimentPage::loadTrials);
    connect(&session, &Session::changed, this, [this](const api::Changes& changes) { applyTrials(changes.trials); });
}

void ExperimentPage::setExperiment(const api::ExperimentView& experiment) {
    if (std::exchange(m_experiment, experiment).id != experiment.id) {
        m_trials->reset(experiment);
        m_table->sortByColumn(TrialModel::MetricColumn, Qt::AscendingOrder);
        // Wide enough for any value from the start, so that columns do not jump as results come in.
        const int widestValue = fontMetrics().horizontalAdvance("-0.0008888") + 16;
        for (int column = 0; column < m_trials->columnCount(); ++column) {
            m_table->setColumnWidth(column, std::max(widestValue, m_table->header()->sectionSizeHint(column)));
        }
        loadTrials();
    }
    m_title->setText(textOf(experiment.name));
    m_title->setToolTip(asToolTip(textOf(experiment.description)));
    m_summary->setText(summary());
    QStringList notices;
    // Waiting one's turn is no trouble.
    if (experiment.reason && experiment.reason.code != "queue.slots_busy") {
        notices << textOf(experiment.reason);
    }
    for (const Message& warning : experiment.warnings) {
        notices << textOf(warning);
    }
    constexpr qsizetype mostNotices = 4;
    m_notice->setToolTip(notices.size() > mostNotices ? asToolTip(notices.join(' ')) : QString());
    if (const auto more = notices.size() - mostNotices; more > 0) {
        notices.resize(mostNotices);
        notices << tr("… and %1 more.").arg(more);
    }
    using enum NoticeBar::Tone;
    m_notice->setNotice(notices.join('\n'), experiment.state == ExperimentState::Failed ? Error : Warning);
    m_curves->setExperiment(experiment);
}

std::optional<TrialId> ExperimentPage::selectedTrial() const {
    const QModelIndexList rows = m_table->selectionModel()->selectedRows();
    return rows.isEmpty() ? std::nullopt : std::optional(m_trials->at(m_sorted->mapToSource(rows.back()).row()).id);
}

void ExperimentPage::loadTrials() {
    if (m_experiment.id != ExperimentId{}) {
        // If it has been deleted meanwhile, the window moves on to another.
        m_session.request(
            api::ListTrials{m_experiment.id}, this, [this](const api::Trials& list) { applyTrials(list.trials); },
            [](const Message& /*error*/) {});
    }
    followSelection();
}

void ExperimentPage::applyTrials(const std::vector<Trial>& trials) {
    m_trials->apply(trials);
    if (const auto selected = selectedTrial(); selected && std::ranges::count(trials, *selected, &Trial::id) > 0) {
        m_log->refresh();
        showLiveLines();
    }
}

void ExperimentPage::followSelection() {
    std::set<TrialId> selected;
    for (const QModelIndex& row : m_table->selectionModel()->selectedRows()) {
        selected.insert(m_trials->at(m_sorted->mapToSource(row).row()).id);
    }
    m_curves->setSelected(selected);
    const auto trial = selectedTrial();
    m_log->setTrial(trial);
    showLiveLines();
    m_tabs->setTabText(m_tabs->indexOf(m_log), trial ? tr("Log of trial %1").arg(numberOf(*trial)) : tr("Log"));
}

void ExperimentPage::showLiveLines() {
    if (const QModelIndexList rows = m_table->selectionModel()->selectedRows(); !rows.isEmpty()) {
        m_log->setLiveLines(m_trials->at(m_sorted->mapToSource(rows.back()).row()).liveLines.view());
    }
}

QString ExperimentPage::summary() const {
    QStringList parts{textOf(m_experiment.state), textOf(m_experiment.searcher)};
    for (std::size_t state = 0; state < m_experiment.trialCounts.size(); ++state) {
        if (const auto count = m_experiment.trialCounts.at(state); count > 0) {
            parts << valueText(count) + " " + textOf(static_cast<TrialState>(state)).toLower();
        }
    }
    if (m_experiment.bestTrial) {
        parts << tr("best %1 %2 in trial %3")
                     .arg(textOf(m_experiment.metric), valueText(m_experiment.bestMetric),
                          QString::number(numberOf(*m_experiment.bestTrial)));
    }
    for (const std::string& label : m_experiment.labels) {
        parts << textOf(label);
    }
    return parts.join("  ·  ");
}

} // namespace thresher::gui
