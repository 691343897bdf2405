#include "gui/pages/all_trials/catalog_groups.h"

#include "common/config/metric_names.h"
#include "gui/look/column_chooser.h"
#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/pages/shared/groups_table.h"

#include <QCheckBox>
#include <QSpinBox>

#include <cmath>

namespace thresher::gui {
namespace {

/// In place of a step: each trial's value that goes with its result.
constexpr int atAnyLength = -1;

struct ValuesAtOneLength {
    int step = atAnyLength;
    /// What the metric counts; nothing if the trials differ in that.
    std::optional<StepAxis> axis;
    /// None at any length.
    std::vector<std::optional<double>> values;
};

/// Unless a step is typed, it takes the last that half of the trials have reached with this metric. A sample of the
/// `measured` ones tells that, since each may have to be loaded.
ValuesAtOneLength valuesAtOneLength(Client& client, api::GetValuesAt request, const std::vector<TrialId>& measured,
                                    std::optional<int> typed, bool haveOneLength) {
    constexpr std::size_t mostSampled = 15;
    const SeriesName& series = request.series;
    std::vector<std::int64_t> ends;
    std::set<StepAxis> axes;
    for (std::size_t at = 0; at < measured.size(); at += 1 + (measured.size() / mostSampled)) {
        const api::TrialView trial = client.call(api::GetTrial{measured[at]}).trial;
        if (const MetricSummary* summary = summaryIn(trial.summary, series)) {
            ends.push_back(summary->lastStep);
            axes.insert(axisOf(trial.axes, series.group, series.name));
        }
    }
    std::ranges::sort(ends);
    ValuesAtOneLength found{.step = typed.value_or(atAnyLength)};
    if (!typed && !ends.empty() && (!haveOneLength || ends.front() != ends.back())) {
        found.step = static_cast<int>(std::clamp<std::int64_t>(ends[ends.size() / 2], 0, INT_MAX));
    }
    if (axes.size() <= 1) {
        found.axis = axes.empty() ? StepAxis::Step : *axes.begin();
    }
    if (found.step != atAnyLength && found.axis) {
        request.step = found.step;
        found.values = client.call(request).values;
    }
    return found;
}

/// Takes out the columns in which all members agree, since they would only lengthen each group's name.
void dropCommonCells(std::vector<GroupMember>& members, std::vector<api::TrialColumn>& columns) {
    for (auto column = std::ssize(columns) - 1; column >= 0 && !members.empty(); --column) {
        const Json first = members.front().cells[column];
        if (std::ranges::all_of(members, [&](const GroupMember& one) { return one.cells[column] == first; })) {
            columns.erase(columns.begin() + column);
            std::ranges::for_each(members, [&](GroupMember& one) { one.cells.erase(one.cells.begin() + column); });
        }
    }
}

/// A job has no hyperparameters, so its options tell its setting. Paths among them differ from run to run.
void dropNeedlessOptions(std::vector<Json>& cells, const std::vector<api::TrialColumn>& columns) {
    bool hasHyperparameters = false;
    for (std::size_t at = 0; at < cells.size(); ++at) {
        if (columns[at].kind == ColumnKind::Hyperparameter) {
            hasHyperparameters = hasHyperparameters || !cells[at].is_null();
        } else if (hasHyperparameters || (cells[at].is_string() && cells[at].get<std::string>().starts_with('/'))) {
            cells[at] = nullptr;
        }
    }
}

} // namespace

CatalogGroups::CatalogGroups(Session& session, CatalogModel& model, ViewState& view)
    : m_model(model), m_view(view),
      m_choice(makeChoice(tr("Grouping"),
                          {tr("No groups"), tr("Average over seeds"), tr("Group by experiment"),
                           tr("Group by experiment's name"), tr("All in one group"), tr("Group by a column…")})),
      m_metric(new ColumnBox(tr("Metric"), model.catalog().titles())), m_step(new QSpinBox),
      m_isLargerBetter(new QCheckBox(tr("Larger is better"))), m_table(new GroupsTable),
      m_placeholder(new Placeholder(m_table)), m_refresher(new Refresher(session, this, 1000, [this] { load(); })) {
    m_choice->setItemData(
        static_cast<int>(By::Setting),
        tr("Groups the trials that differ only in hyperparameters or options with “seed” in their name"),
        Qt::ToolTipRole);
    m_step->setAccessibleName(tr("Length"));
    m_step->setRange(atAnyLength, INT_MAX);
    m_step->setSpecialValueText(tr("Results, at any length"));
    m_step->setKeyboardTracking(false);
    setLayout(column({row({m_metric, m_step, m_isLargerBetter, {}}), {m_table, 1}}, 6));
    showFailuresIn(m_placeholder, m_refresher);
    connect(m_choice, &QComboBox::activated, this, &CatalogGroups::choose);
    connect(m_metric, &ColumnBox::picked, this, [this](const api::TrialColumn& picked) {
        m_view.set("groups.larger", {});
        m_view.set("groups.step", {});
        set("groups.metric",
            picked.isOfMetric() ? Json(api::TrialColumn{ColumnKind::Metric, picked.name, picked.group}) : Json());
    });
    connect(m_step, &QSpinBox::valueChanged, this, [this](int step) { set("groups.step", step); });
    connect(m_isLargerBetter, &QCheckBox::clicked, this, [this](bool is) { set("groups.larger", is); });
    connect(m_table, &GroupsTable::trialsPicked, this, [this](const std::set<TrialId>& trials) { m_picked = trials; });
    connect(&model, &CatalogModel::refreshed, this, &CatalogGroups::showSetUp, Qt::QueuedConnection);
    connect(&view, &ViewState::replaced, m_refresher, &Refresher::restart);
    connect(&view, &ViewState::changed, this, [this](const std::string& key) {
        // A metric and a length that suit one project may mean nothing in the next.
        if (key == "scope") {
            m_view.set("groups.metric", {});
            m_view.set("groups.larger", {});
            set("groups.step", {});
        }
    });
}

bool CatalogGroups::isOn() const {
    return by() != By::Nothing;
}

std::vector<std::pair<QString, std::vector<TrialId>>> CatalogGroups::chosenGroups() const {
    std::vector<std::pair<QString, std::vector<TrialId>>> chosen;
    for (const TrialGroup& group : m_groups) {
        if (m_picked.empty() || m_picked.contains(group.trials.front())) {
            chosen.emplace_back(group.name, group.trials);
        }
    }
    return chosen;
}

CatalogGroups::By CatalogGroups::by() const {
    return static_cast<By>(std::clamp(m_view.get<int>("groups.by"), 0, static_cast<int>(By::Column)));
}

std::vector<api::TrialColumn> CatalogGroups::keyColumns() const {
    std::vector<api::TrialColumn> columns;
    if (by() == By::Setting) {
        std::ranges::copy_if(m_model.catalog().titles().names.all(), std::back_inserter(columns), [](const auto& one) {
            return (one.kind == ColumnKind::Hyperparameter || one.kind == ColumnKind::Option) &&
                   !textOf(one.name).contains("seed", Qt::CaseInsensitive);
        });
    } else if (by() == By::Experiment || by() == By::ExperimentName) {
        columns.push_back({ColumnKind::Experiment});
    } else if (by() == By::Column) {
        columns.push_back(m_view.get<api::TrialColumn>("groups.column"));
    }
    return columns;
}

std::vector<api::TrialColumn> CatalogGroups::metrics() const {
    constexpr std::size_t mostListed = 20;
    std::vector<api::TrialColumn> columns = m_model.catalog().titles().names.all();
    std::erase_if(columns,
                  [](const auto& one) { return one.kind != ColumnKind::Metric || isOfMachine(one.group, one.name); });
    std::ranges::stable_sort(columns, {}, [&](const api::TrialColumn& one) {
        return std::pair(-m_model.catalog().experimentsJudgedBy(one), one.group != validationGroup);
    });
    columns.resize(std::min(columns.size(), mostListed));
    return columns;
}

api::TrialColumn CatalogGroups::metric() const {
    const std::vector<api::TrialColumn> likely = metrics();
    return m_view.get("groups.metric", likely.empty() ? api::TrialColumn{ColumnKind::Metric} : likely.front());
}

void CatalogGroups::choose(int index) {
    if (static_cast<By>(index) != By::Column) {
        set("groups.by", index);
        return;
    }
    m_choice->setCurrentIndex(static_cast<int>(by()));
    const ColumnTitles& titles = m_model.catalog().titles();
    ColumnChooser::pickOne(m_choice, titles, titles.offered(), [this, index](const api::TrialColumn& picked) {
        m_view.set("groups.column", picked);
        set("groups.by", index);
    });
}

void CatalogGroups::set(const char* key, Json value) {
    m_view.set(key, std::move(value));
    clearGroups();
    m_placeholder->showLoading();
    m_refresher->restart();
    showSetUp();
}

void CatalogGroups::showSetUp() {
    const ColumnTitles& titles = m_model.catalog().titles();
    m_choice->setItemText(static_cast<int>(By::Column),
                          by() == By::Column ? tr("Group by %1").arg(titles.titleOf(keyColumns().front()))
                                             : tr("Group by a column…"));
    m_choice->setCurrentIndex(static_cast<int>(by()));
    std::set<api::TrialColumn> needed;
    if (isOn()) {
        const api::TrialColumn shown = metric();
        m_metric->setColumns(metrics(), shown);
        needed = {shown, {ColumnKind::Last, shown.name, shown.group}, {ColumnKind::State}, {ColumnKind::Steps}};
        std::ranges::copy(keyColumns(), std::inserter(needed, needed.end()));
        m_isLargerBetter->setChecked(m_view.get("groups.larger", titles.isObjective(shown)
                                                                     ? m_model.catalog().smallerIsBetter() == false
                                                                     : !smallerIsBetterByDefault(shown.name)));
    }
    m_model.alsoLoad(needed);
    m_refresher->markStale();
    Q_EMIT changed();
}

void CatalogGroups::load() {
    constexpr int mostTrials = 10'000;
    const TrialCatalog& catalog = m_model.catalog();
    const api::TrialColumn shown = metric();
    if (!catalog.isComplete()) {
        return;
    }
    if (m_model.rowCount() > mostTrials) {
        clearGroups();
        m_placeholder->showMessage("search", tr("Too many trials to group"),
                                   tr("Choose a project, or filter them down to %1.").arg(valueText(mostTrials)));
        return;
    }
    const std::vector<api::TrialColumn> columns = keyColumns();
    std::vector<GroupMember> members;
    api::GetValuesAt request{{}, {shown.group, shown.name}};
    std::vector<TrialId> measured;
    std::set<Json> lengths;
    for (int row = 0; row < m_model.rowCount(); ++row) {
        if (m_model.valueAt(row, {ColumnKind::Hidden}) == true) {
            continue;
        }
        const Json value = m_model.valueAt(row, shown);
        const Json last = m_model.valueAt(row, {ColumnKind::Last, shown.name, shown.group});
        GroupMember& member = members.emplace_back(
            GroupMember{.trial = m_model.trialAt(row),
                        .value = value.is_number() ? std::optional(value.get<double>()) : std::nullopt,
                        .hasFailed = m_model.valueAt(row, {ColumnKind::State}) == Json(TrialState::Failed),
                        .endsDiverged = last.is_number() && !std::isfinite(last.get<double>())});
        for (const api::TrialColumn& key : columns) {
            member.cells.push_back(by() == By::ExperimentName ? Json(m_model.experimentNameAt(row))
                                                              : m_model.valueAt(row, key));
        }
        if (by() == By::Setting) {
            dropNeedlessOptions(member.cells, columns);
        }
        request.trials.push_back(member.trial);
        if (member.value && !member.hasFailed) {
            measured.push_back(member.trial);
            lengths.insert(m_model.valueAt(row, {ColumnKind::Steps}));
        }
    }
    const auto typed = m_view.get<std::optional<int>>("groups.step");
    m_refresher->fetch(
        [=](Client& client) { return valuesAtOneLength(client, request, measured, typed, lengths.size() <= 1); },
        [this, members, columns](const ValuesAtOneLength& found) mutable {
            showLength(found.step, found.axis.value_or(StepAxis::Step));
            if (found.step != atAnyLength && !found.axis) {
                clearGroups();
                m_placeholder->showMessage(
                    "warning", tr("These experiments count their lengths differently"),
                    tr("Choose a project or some experiments, or compare the results at any length."),
                    tr("Results, at any length"), [this] { set("groups.step", atAnyLength); });
                return;
            }
            for (std::size_t index = 0; index < found.values.size(); ++index) {
                members.at(index).value = found.values[index];
            }
            showGroups(std::move(members), columns);
        });
}

void CatalogGroups::showLength(int step, StepAxis axis) {
    const QSignalBlocker blocker(m_step);
    QString pattern = axis == StepAxis::Step ? tr("At step %1") : stepsTitle(axis) + " %1";
    if (axis == StepAxis::Epoch) {
        pattern = tr("At epoch %1");
    }
    if (!m_step->hasFocus() || m_step->prefix().isEmpty()) {
        m_step->setPrefix(pattern.section("%1", 0, 0));
        m_step->setSuffix(pattern.section("%1", 1));
        m_step->setValue(step);
    }
}

void CatalogGroups::clearGroups() {
    m_groups.clear();
    m_table->setGroups({});
}

PlainTable CatalogGroups::plainTable() const {
    PlainTable table = m_table->plainTable();
    table.titles[1] += QString(" (%1; %2)").arg(m_model.catalog().titles().titleOf(metric()), m_step->text());
    return table;
}

void CatalogGroups::showGroups(std::vector<GroupMember> members, std::vector<api::TrialColumn> columns) {
    if (by() == By::Setting) {
        dropCommonCells(members, columns);
    }
    m_groups =
        groupsOf(members, columns, m_model.catalog().titles(), !m_isLargerBetter->isChecked(), by() == By::Column);
    m_table->setGroups(m_groups);
    // The table has silently dropped the selection of groups that are gone.
    m_picked.clear();
    for (const QModelIndex& index : m_table->selectionModel()->selectedRows()) {
        m_picked.insert(m_groups.at(index.row()).trials.front());
    }
    m_placeholder->hide();
}

} // namespace thresher::gui
