#include "gui/pages/comparison/groups_pane.h"

#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/pages/shared/groups_table.h"
#include "gui/pages/shared/table_export_menu.h"

#include <QAbstractItemView>
#include <QComboBox>

#include <ranges>

namespace thresher::gui {
namespace {

constexpr int columnOfBest = 2;
/// In place of a step.
constexpr std::int64_t atResults = -1;
constexpr const char* groupsMetricKey = "groups.metric";
constexpr const char* groupsStepKey = "groups.step";

/// Not while its list is open, where the choices would move under the pointer.
bool mayRefill(const QComboBox& choice) {
    return !choice.view()->isVisible();
}

} // namespace

GroupsPane::GroupsPane(AppContext& app, const ComparedTrials& trials)
    : m_view(app.comparison().view()), m_comparison(app.comparison()), m_trials(trials),
      m_metric(makeChoice(tr("Metric of the groups"))),
      m_length(makeChoice(tr("Length at which the groups are compared"))),
      m_controls(
          widgetOf(row({m_metric, m_length,
                        (new TableExportMenu(app.session(), this, [this] { return plainTable(); }))->makeButton()}))),
      m_table(new GroupsTable), m_placeholder(new Placeholder(m_table)),
      // The statistics are also needed while the trials are listed in their place.
      m_refresher(new Refresher(app.session(), m_controls, 300, [this] { load(); })) {
    setLayout(column({m_table}));
    m_metric->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_metric->setMinimumContentsLength(12);
    m_length->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_placeholder->showLoading();
    showFailuresIn(m_placeholder, m_refresher);
    connect(&trials, &ComparedTrials::changed, m_refresher, &Refresher::markStale);
    connect(m_metric, &QComboBox::activated, this, [this](int place) {
        m_view.set(groupsMetricKey, m_series.at(place));
        m_view.set(groupsStepKey, {});
        m_refresher->restart();
    });
    connect(m_length, &QComboBox::activated, this, [this](int place) {
        m_view.set(groupsStepKey, m_length->itemData(place).toLongLong());
        m_refresher->restart();
    });
}

PlainTable GroupsPane::plainTable() const {
    PlainTable table = m_table->plainTable();
    if (m_table->isColumnHidden(columnOfBest)) {
        table.titles.remove(columnOfBest);
        std::ranges::for_each(table.rows, [](auto& cells) { cells.erase(cells.begin() + columnOfBest); });
    }
    return table;
}

QString GroupsPane::caption() const {
    return m_metric->currentText() + " · " + m_length->currentText();
}

void GroupsPane::load() {
    if (!mayRefill(*m_metric) || !mayRefill(*m_length)) {
        m_refresher->markStale();
        return;
    }
    const SeriesName series = chooseMetric();
    std::optional<StepAxis> axis;
    std::map<TrialId, std::int64_t> ends;
    std::map<TrialId, double> results;
    for (const ComparedTrial& one : m_trials.all()) {
        const MetricSummary* summary = summaryIn(one.trial.summary, series);
        if (summary == nullptr) {
            continue;
        }
        const bool isObjective = series == SeriesName{validationGroup, one.experiment.metric};
        const api::TrialColumn column = isObjective ? api::TrialColumn{ColumnKind::Result}
                                                    : api::TrialColumn{ColumnKind::Metric, series.name, series.group};
        if (const Json result = api::TrialCells(one.trial).at(column); result.is_number()) {
            results[one.trial.id] = result.get<double>();
        }
        const StepAxis own = axisOf(one.trial.axes, series.group, series.name);
        axis = axis.value_or(own);
        if (own == axis) {
            ends[one.trial.id] = summary->lastStep;
        }
    }
    const std::optional<std::int64_t> step = chooseStep(ends, axis.value_or(StepAxis::Step));
    const std::optional<bool> smallerIsBetter = smallerIsBetterFor(m_trials.all(), series);
    const auto fetch = [groups = ComparedGroups(m_trials.all(), m_comparison), series, step, ends, results,
                        smallerIsBetter](Client& client) {
        std::map<TrialId, double> values = step ? std::map<TrialId, double>() : results;
        if (step) {
            const auto ids = std::views::keys(ends);
            const api::GetValuesAt request{{ids.begin(), ids.end()}, series, *step};
            const api::Values reply = client.call(request);
            for (std::size_t place = 0; place < request.trials.size(); ++place) {
                if (const auto& value = reply.values.at(place)) {
                    values[request.trials[place]] = *value;
                }
            }
        }
        return groups.groups(values, smallerIsBetter.value_or(true));
    };
    m_refresher->fetch(fetch, [this, smallerIsBetter](std::vector<TrialGroup> groups) {
        // Without a direction there is no best, and being large is not diverging.
        m_table->setColumnHidden(columnOfBest, !smallerIsBetter);
        for (TrialGroup& group : groups) {
            group.diverged = smallerIsBetter ? group.diverged : group.reached - group.spread.count;
        }
        m_table->setGroups(std::move(groups));
        m_placeholder->hide();
    });
}

SeriesName GroupsPane::chooseMetric() {
    const api::ColumnNames names = titlesOf(m_trials.all()).names;
    m_series.assign(names.series().begin(), names.series().end());
    const auto stored = m_view.get<SeriesName>(groupsMetricKey);
    const SeriesName objective{validationGroup, m_trials.all().empty() ? "" : m_trials.all().front().experiment.metric};
    std::ranges::stable_sort(m_series, {}, [&](const SeriesName& one) {
        return std::tuple(one != objective, one.group != validationGroup, one.group == machineGroup);
    });
    m_metric->clear();
    std::ranges::for_each(m_series,
                          [&](const SeriesName& one) { m_metric->addItem(textOf(names.keyOf(one)).simplified()); });
    if (const auto chosen = std::ranges::find(m_series, stored); chosen != m_series.end()) {
        m_metric->setCurrentIndex(static_cast<int>(chosen - m_series.begin()));
    }
    return m_series.empty() ? SeriesName() : m_series.at(m_metric->currentIndex());
}

std::optional<std::int64_t> GroupsPane::chooseStep(const std::map<TrialId, std::int64_t>& ends, StepAxis axis) {
    std::set<std::int64_t> steps;
    std::set<std::int64_t> ofSurvivors;
    for (const ComparedTrial& one : m_trials.all()) {
        if (const auto end = ends.find(one.trial.id); end != ends.end()) {
            steps.insert(end->second);
            if (one.trial.state != TrialState::Failed) {
                ofSurvivors.insert(end->second);
            }
        }
    }
    // One trial that has crashed early must not cut all others short.
    const std::int64_t usual = steps.size() < 2 ? atResults : *(ofSurvivors.empty() ? steps : ofSurvivors).begin();
    const auto chosen = m_view.get(groupsStepKey, usual);
    steps.insert({chosen, atResults});
    m_length->clear();
    for (const std::int64_t step : steps) {
        const QString pattern = axis == StepAxis::Epoch ? tr("At epoch %1") : tr("At step %1");
        const QString text = step == atResults ? tr("Results, at any length") : pattern.arg(valueText(step));
        m_length->addItem(text, qlonglong{step});
    }
    m_length->setCurrentIndex(m_length->findData(qlonglong{chosen}));
    return chosen == atResults ? std::nullopt : std::optional(chosen);
}

} // namespace thresher::gui
