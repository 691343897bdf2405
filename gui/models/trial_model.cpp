#include "gui/models/trial_model.h"

#include "gui/look/display.h"
#include "gui/look/theme.h"
#include "gui/models/block.h"

namespace thresher::gui {
namespace {

/// Listing a trial's columns takes long enough to skip where it has only gone on reporting.
bool hasSameColumns(const api::TrialView& one, const api::TrialView& other) {
    const auto sizeOf = [](const auto& group) { return group.second.size(); };
    return one.options == other.options && one.hparams.size() == other.hparams.size() &&
           std::ranges::equal(one.summary, other.summary, {}, sizeOf, sizeOf);
}

} // namespace

void TrialModel::reset(const api::ExperimentView& experiment) {
    beginResetModel();
    m_experiment = experiment;
    m_rows.clear();
    m_places.clear();
    m_looks.clear();
    m_chosen.clear();
    m_hasTags = false;
    m_titles = {{}, experiment.metric, experiment.axis};
    std::ranges::for_each(searched(), [&](const api::TrialColumn& column) { m_titles.names.add(column); });
    m_columns = usualColumns();
    endResetModel();
    Q_EMIT columnsChanged();
}

void TrialModel::update(const api::ExperimentView& experiment) {
    if (std::exchange(m_experiment, experiment).axis != experiment.axis) {
        m_titles.axis = experiment.axis;
        keySortingBy(m_sortedBy);
        Q_EMIT headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    }
}

void TrialModel::apply(const std::vector<api::TrialView>& trials) {
    std::map<TrialId, const api::TrialView*> added;
    bool hasNewNames = false;
    for (const api::TrialView& trial : trials) {
        if (trial.experiment != m_experiment.id) {
            continue;
        }
        const int row = rowOf(trial.id);
        hasNewNames =
            ((row < 0 || !hasSameColumns(m_rows[row].trial, trial)) && m_titles.names.add(trial)) || hasNewNames;
        m_hasTags = m_hasTags || !trial.marks.tags.empty();
        if (row < 0) {
            added[trial.id] = &trial;
            continue;
        }
        m_rows[row] = rowFor(trial);
        m_looks.clear();
        Q_EMIT dataChanged(index(row, 0), index(row, columnCount() - 1));
    }
    if (!added.empty()) {
        beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(added.size()) - 1);
        for (const auto& [id, trial] : added) {
            m_places[id] = rowCount();
            m_rows.push_back(rowFor(*trial));
        }
        m_looks.clear();
        endInsertRows();
    }
    showColumns();
    if (hasNewNames) {
        Q_EMIT namesGrew();
    }
}

int TrialModel::rowOf(TrialId trial) const {
    const auto found = m_places.find(trial);
    return found == m_places.end() ? -1 : found->second;
}

Json TrialModel::value(const Row& row, const api::TrialColumn& column) const {
    switch (column.kind) {
    case ColumnKind::State:
        return stateNameOf(row.trial);
    case ColumnKind::Steps:
        return row.trial.axis == m_experiment.axis ? Json(row.trial.steps) : Json();
    case ColumnKind::Reason:
        if (!row.trial.reason && row.trial.last && !std::isfinite(row.trial.last->value)) {
            return tr("It has diverged: its last %1 is not finite.").arg(textOf(m_experiment.metric)).toStdString();
        }
        return row.trial.reason ? Json(textOf(row.trial.reason).toStdString()) : Json();
    case ColumnKind::Option:
        if (!row.options) {
            row.options.emplace(api::TrialCells(row.trial).options());
        }
        return row.options->value(column.name, Json());
    default:
        return api::TrialCells(row.trial).at(column);
    }
}

std::vector<api::TrialColumn> TrialModel::searched() const {
    std::vector<api::TrialColumn> columns;
    columns.reserve(m_experiment.searched.size());
    for (const std::string& name : m_experiment.searched) {
        columns.push_back({ColumnKind::Hyperparameter, name});
    }
    return columns;
}

std::vector<api::TrialColumn> TrialModel::mainMetrics() const {
    constexpr std::size_t most = 8;
    const std::set<SeriesName>& all = m_titles.names.series();
    auto series = all.lower_bound({validationGroup, ""});
    series = series != all.end() && series->group == validationGroup ? series : all.begin();
    std::vector<api::TrialColumn> columns;
    for (const auto first = series; series != all.end() && series->group == first->group && columns.size() < most;
         ++series) {
        if (const api::TrialColumn column{ColumnKind::Metric, series->name, series->group};
            !m_titles.isObjective(column)) {
            columns.push_back(column);
        }
    }
    return columns;
}

void TrialModel::chooseColumns(std::vector<api::TrialColumn> columns) {
    m_chosen = std::move(columns);
    if (!m_chosen.empty()) {
        std::erase(m_chosen, api::TrialColumn{ColumnKind::Id});
        m_chosen.insert(m_chosen.begin(), {ColumnKind::Id});
    }
    showColumns();
}

void TrialModel::keySortingBy(const api::TrialColumn& column) {
    m_sortedBy = column;
    std::ranges::for_each(m_rows, [&](Row& row) { row.sortKey = sortKeyOf(row); });
}

int TrialModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int TrialModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant TrialModel::data(const QModelIndex& index, int role) const {
    const Row& row = m_rows.at(index.row());
    const ColumnKind kind = m_columns.at(index.column()).kind;
    switch (role) {
    case Qt::DisplayRole:
        return textIn(row, index.column(), false);
    case Qt::ToolTipRole:
        return asToolTip(kind == ColumnKind::State ? textOf(row.trial.reason) : textIn(row, index.column(), true));
    case Qt::TextAlignmentRole:
        return headerData(index.column(), Qt::Horizontal, role);
    case Qt::ForegroundRole:
        if (kind == ColumnKind::State) {
            return colourOfState(stateNameOf(row.trial));
        }
        return row.trial.marks.isHidden ? theme().muted : theme().text;
    default:
        return {};
    }
}

QVariant TrialModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    const api::TrialColumn& column = m_columns[section];
    switch (role) {
    case Qt::DisplayRole:
        return titleOf(column);
    case Qt::ToolTipRole:
        return asToolTip((titleOf(column) + '\n' + kindText(column)).trimmed());
    case Qt::TextAlignmentRole:
        return QVariant::fromValue(Qt::AlignVCenter | (lookOf(section).isNumeric ? Qt::AlignRight : Qt::AlignLeft));
    default:
        return {};
    }
}

Qt::ItemFlags TrialModel::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsDragEnabled, index.isValid());
}

QStringList TrialModel::mimeTypes() const {
    return {Block::mimeType};
}

QMimeData* TrialModel::mimeData(const QModelIndexList& indexes) const {
    return indexes.isEmpty() ? nullptr : Block::ofTrial(m_rows.at(indexes.front().row()).trial.id).toMimeData();
}

std::vector<api::TrialColumn> TrialModel::usualColumns() const {
    std::vector<api::TrialColumn> columns;
    const auto add = [&](bool applies, const std::vector<api::TrialColumn>& more) {
        columns.insert(columns.end(), more.begin(), applies ? more.end() : more.begin());
    };
    add(true, {{ColumnKind::Id}, {ColumnKind::State}, {ColumnKind::Result}});
    add(m_experiment.repeats > 1, {{ColumnKind::Mean}, {ColumnKind::Spread}, {ColumnKind::Seeds}});
    add(true, {curveColumn, {ColumnKind::Steps}});
    add(m_hasTags, {api::TrialColumn{ColumnKind::Tags}});
    add(true, mainMetrics());
    add(true, searched());
    add(true, {{ColumnKind::Duration}, {ColumnKind::Reason}});
    return columns;
}

/// Without a reset, which would tell the views of another experiment.
void TrialModel::showColumns() {
    std::vector<api::TrialColumn> columns = m_chosen.empty() ? usualColumns() : m_chosen;
    if (columns == m_columns) {
        return;
    }
    Q_EMIT columnsAboutToChange();
    const int before = columnCount();
    const auto after = static_cast<int>(columns.size());
    if (after > before) {
        beginInsertColumns({}, before, after - 1);
    } else if (after < before) {
        beginRemoveColumns({}, after, before - 1);
    }
    m_columns = std::move(columns);
    m_looks.clear();
    if (after != before) {
        after > before ? endInsertColumns() : endRemoveColumns();
    }
    Q_EMIT headerDataChanged(Qt::Horizontal, 0, after - 1);
    if (after > 1 && !m_rows.empty()) {
        Q_EMIT dataChanged(index(0, 1), index(rowCount() - 1, after - 1));
    }
    Q_EMIT columnsChanged();
}

TrialModel::Row TrialModel::rowFor(api::TrialView trial) const {
    Row row{std::move(trial)};
    row.rank = row.trial.rank(m_experiment.smallerIsBetter);
    row.sortKey = sortKeyOf(row);
    return row;
}

Json TrialModel::sortKeyOf(const Row& row) const {
    // Wording thousands of reasons would take longer than sorting them.
    if (m_sortedBy.kind == ColumnKind::Reason) {
        return row.trial.reason ? Json(row.trial.reason.code) : Json();
    }
    Json key = value(row, m_sortedBy);
    return key.is_number_float() && std::isnan(key.get<double>()) ? Json() : std::move(key);
}

const TrialModel::Look& TrialModel::lookOf(int column) const {
    constexpr std::size_t sampled = 200;
    const auto [look, isNew] = m_looks.try_emplace(column);
    const api::TrialColumn& shown = m_columns.at(column);
    if (isNew && shown.kind != ColumnKind::Id && shown.kind != ColumnKind::Reason && shown != curveColumn) {
        std::vector<double> numbers;
        for (std::size_t row = 0; row < m_rows.size(); row += 1 + (m_rows.size() / sampled)) {
            if (const Json cell = value(m_rows[row], shown); cell.is_number()) {
                numbers.push_back(cell.get<double>());
            }
        }
        look->second.isNumeric = !numbers.empty() || shown.isOfMetric() || shown.kind == ColumnKind::Result;
        look->second.format = NumberFormat(std::move(numbers));
    }
    return look->second;
}

QString TrialModel::textIn(const Row& row, int column, bool isExact) const {
    const api::TrialColumn& shown = m_columns[column];
    if (shown == curveColumn) {
        return {};
    }
    const Json cell = value(row, shown);
    // A hyperparameter that is set to null differs from one that the trial lacks.
    if (cell.is_null() && shown.kind == ColumnKind::Hyperparameter &&
        flattenMaps(row.trial.hparams).contains(shown.name)) {
        return valueText(cell);
    }
    return isExact ? exactCellText(shown, cell) : cellText(shown, cell, lookOf(column).format);
}

} // namespace thresher::gui
