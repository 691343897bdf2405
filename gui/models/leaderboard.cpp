#include "gui/models/leaderboard.h"

#include "gui/look/display.h"

#include <cmath>

namespace thresher::gui {

Leaderboard::Leaderboard(Session& session, QObject* parent) : QSortFilterProxyModel(parent), m_view(session, nullptr) {
    setSourceModel(&m_trials);
    connect(&m_trials, &TrialModel::dataChanged, this, &Leaderboard::changed);
    connect(&m_trials, &TrialModel::rowsInserted, this, &Leaderboard::changed);
    connect(&m_trials, &TrialModel::modelReset, this, &Leaderboard::changed);
    connect(this, &Leaderboard::layoutChanged, this, &Leaderboard::changed);
    connect(this, &Leaderboard::selectionChanged, this, &Leaderboard::changed);
}

void Leaderboard::reset(const api::ExperimentView& experiment) {
    m_config.reset();
    m_filter = {};
    m_brushes.clear();
    m_grouping.reset();
    select({});
    m_trials.reset(experiment);
    m_view.open({"experiment", experiment.id});
}

void Leaderboard::apply(const std::vector<api::TrialView>& trials) {
    // The proxy takes linear time to put one row in its place, so many are sorted at once, afterwards.
    constexpr int few = 32;
    if (std::ranges::count(trials, m_trials.experiment().id, &api::TrialView::experiment) <= few) {
        m_trials.apply(trials);
        return;
    }
    setDynamicSortFilter(false);
    m_trials.apply(trials);
    setDynamicSortFilter(true);
    // Sorting does not filter the changed rows again.
    if (!m_filter.isEmpty() || !m_brushes.empty()) {
        invalidate();
    }
}

const TrialModel::Row& Leaderboard::at(int row) const {
    return m_trials.rows().at(mapToSource(index(row, 0)).row());
}

void Leaderboard::setConfig(ExperimentConfig config) {
    m_config = std::move(config);
    Q_EMIT changed();
}

QString Leaderboard::setFilterText(const QString& text) {
    m_filter = TrialFilter(text, m_trials);
    // Not by rows: the proxy removes each gap between them apart, which takes seconds for thousands.
    invalidate();
    return m_filter.problem();
}

void Leaderboard::setBrushes(std::map<int, Brush> brushes) {
    m_brushes = std::move(brushes);
    invalidate();
}

bool Leaderboard::isInBrushes(const TrialModel::Row& row) const {
    return std::ranges::all_of(m_brushes, [&](const auto& entry) {
        return entry.second.range.contains(entry.second.dimension.place(m_trials.value(row, entry.first)));
    });
}

bool Leaderboard::shows(TrialId trial) const {
    const int row = m_trials.rowOf(trial);
    return row >= 0 && filterAcceptsRow(row, {});
}

std::vector<const TrialModel::Row*> Leaderboard::shown(bool appliesBrushes) const {
    std::vector<const TrialModel::Row*> rows;
    for (const TrialModel::Row& row : m_trials.rows()) {
        if (m_filter.accepts(m_trials, row) && (!appliesBrushes || isInBrushes(row))) {
            rows.push_back(&row);
        }
    }
    std::ranges::stable_sort(rows, {}, &TrialModel::Row::rank);
    return rows;
}

void Leaderboard::select(std::set<TrialId> trials) {
    if (trials != m_selected) {
        m_selected = std::move(trials);
        Q_EMIT selectionChanged();
    }
}

void Leaderboard::pick(std::optional<TrialId> trial, Qt::KeyboardModifiers modifiers) {
    std::set<TrialId> trials = modifiers.testFlag(Qt::ControlModifier) ? m_selected : std::set<TrialId>();
    if (trial && trials.erase(*trial) == 0) {
        trials.insert(*trial);
    }
    select(std::move(trials));
}

void Leaderboard::setGrouping(std::optional<Grouping> grouping) {
    m_grouping = grouping;
    Q_EMIT changed();
}

std::vector<TrialGroup> Leaderboard::groups() const {
    if (!m_grouping) {
        return {};
    }
    const api::ExperimentView& experiment = m_trials.experiment();
    std::map<std::string, TrialGroup> byValues;
    for (const TrialModel::Row* row : shown()) {
        std::string key;
        QStringList parts;
        QStringList plainParts;
        for (std::size_t index = 0; index < experiment.searched.size(); ++index) {
            if ((index == m_grouping->index) != m_grouping->groupsByOthers) {
                key += toStrictJson(row->values[index]) + ",";
                parts << textOf(experiment.searched[index]) + " = " + valueText(row->values[index]);
                plainParts << textOf(experiment.searched[index] + " = " + displayText(row->values[index]));
            }
        }
        TrialGroup& group = byValues[key];
        group.name = parts.isEmpty() ? tr("All trials") : parts.join(", ");
        group.plainName = parts.isEmpty() ? group.name : plainParts.join(", ");
        group.trials.push_back(row->trial.id);
        group.spread.add(row->trial.metric().value_or(NAN));
    }
    std::vector<TrialGroup> groups;
    for (auto& [key, group] : byValues) {
        std::ranges::sort(group.trials);
        group.colour = colourOfIndex(static_cast<int>(groups.size()));
        groups.push_back(std::move(group));
    }
    std::ranges::stable_sort(groups, {}, [&](const TrialGroup& group) {
        return rankKey(group.spread.count > 0 ? group.spread.mean : NAN, experiment.smallerIsBetter);
    });
    return groups;
}

bool Leaderboard::filterAcceptsRow(int row, const QModelIndex& /*parent*/) const {
    return m_filter.accepts(m_trials, m_trials.rows()[row]) && isInBrushes(m_trials.rows()[row]);
}

/// It reads the rows themselves, since going through `data` would take ten times as long. Equal cells keep the order of
/// their trials, however often the rows change.
bool Leaderboard::lessThan(const QModelIndex& one, const QModelIndex& other) const {
    const TrialModel::Row& left = m_trials.rows()[one.row()];
    const TrialModel::Row& right = m_trials.rows()[other.row()];
    const auto by = [&](const auto& first, const auto& second) {
        return first == second ? left.trial.id < right.trial.id : first < second;
    };
    switch (const int column = one.column()) {
    case TrialModel::Id:
        return left.trial.id < right.trial.id;
    case TrialModel::State:
        return by(left.trial.state, right.trial.state);
    case TrialModel::Metric:
    case TrialModel::Sparkline:
        return by(left.rank, right.rank);
    case TrialModel::Steps:
        return by(left.trial.steps, right.trial.steps);
    default:
        return column == m_trials.reasonColumn() ? by(left.trial.reason.code, right.trial.reason.code)
                                                 : by(left.values[column - TrialModel::FirstHyperparameter],
                                                      right.values[column - TrialModel::FirstHyperparameter]);
    }
}

} // namespace thresher::gui
