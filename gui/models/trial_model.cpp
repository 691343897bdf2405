#include "gui/models/trial_model.h"

#include "gui/look/display.h"
#include "gui/look/icons.h"
#include "gui/models/block.h"

#include <QLocale>

#include <cmath>

namespace thresher::gui {

void TrialModel::reset(const api::ExperimentView& experiment) {
    beginResetModel();
    m_experiment = experiment;
    m_rows.clear();
    m_places.clear();
    endResetModel();
}

void TrialModel::update(const api::ExperimentView& experiment) {
    if (std::exchange(m_experiment, experiment).axis != experiment.axis) {
        Q_EMIT headerDataChanged(Qt::Horizontal, Steps, Steps);
    }
}

void TrialModel::apply(const std::vector<api::TrialView>& trials) {
    std::map<TrialId, const api::TrialView*> added;
    for (const api::TrialView& trial : trials) {
        if (const int row = rowOf(trial.id); row >= 0) {
            m_rows[row] = rowFor(trial);
            Q_EMIT dataChanged(index(row, 0), index(row, reasonColumn()));
        } else if (trial.experiment == m_experiment.id) {
            added[trial.id] = &trial;
        }
    }
    if (!added.empty()) {
        beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(added.size()) - 1);
        for (const auto& [id, trial] : added) {
            m_places[id] = rowCount();
            m_rows.push_back(rowFor(*trial));
        }
        endInsertRows();
    }
}

int TrialModel::rowOf(TrialId trial) const {
    const auto found = m_places.find(trial);
    return found == m_places.end() ? -1 : found->second;
}

Json TrialModel::value(const Row& row, int column) const {
    switch (column) {
    case Id:
        return row.trial.id;
    case State:
        return textOf(row.trial.state).toStdString();
    case Metric:
        return row.trial.metric();
    case Sparkline:
        return {};
    case Steps:
        return row.trial.axis == m_experiment.axis ? Json(row.trial.steps) : Json();
    default:
        return column == reasonColumn() ? Json(textOf(row.trial.reason).toStdString())
                                        : row.values[column - FirstHyperparameter];
    }
}

QString TrialModel::titleOf(int column) const {
    if (column < FirstHyperparameter) {
        return QStringList{tr("Trial"), tr("State"),
                           m_experiment.metric.empty() ? tr("Result") : textOf(m_experiment.metric), tr("Curve"),
                           stepsTitle(m_experiment.axis)}
            .at(column);
    }
    if (column < seedsColumn()) {
        return textOf(m_experiment.searched[column - FirstHyperparameter]);
    }
    return column == reasonColumn() ? tr("Reason")
                                    : QStringList{tr("Mean"), tr("Spread"), tr("Seeds")}.at(column - seedsColumn());
}

int TrialModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int TrialModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : seedsColumn() + (m_experiment.repeats > 1 ? 3 : 0) + 1;
}

QVariant TrialModel::data(const QModelIndex& index, int role) const {
    const Row& row = m_rows.at(index.row());
    const int column = index.column();
    if (role == Qt::DecorationRole && column == Id) {
        return dotIcon(colourOf(row.trial.id));
    }
    if (role == Qt::ForegroundRole && (column == State || column == reasonColumn())) {
        return column == State ? colourOf(row.trial.state) : theme().muted;
    }
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole) {
        return {};
    }
    const Json cell = value(row, column);
    if (cell.is_null() &&
        (column < FirstHyperparameter || column >= seedsColumn() ||
         !flattenMaps(row.trial.hparams).contains(m_experiment.searched[column - FirstHyperparameter]))) {
        return {};
    }
    if (role == Qt::ToolTipRole) {
        return asToolTip(cell.is_number_float()
                             ? QLocale().toString(cell.get<double>(), 'g', QLocale::FloatingPointShortest)
                             : valueText(cell));
    }
    return column == Id ? idText(row.trial.id) : valueText(cell).simplified();
}

QVariant TrialModel::headerData(int section, Qt::Orientation orientation, int role) const {
    const bool isTitle = orientation == Qt::Horizontal && role == Qt::DisplayRole;
    return isTitle && section >= 0 && section <= reasonColumn() ? titleOf(section) : QVariant();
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

TrialModel::Row TrialModel::rowFor(api::TrialView trial) const {
    Row row{std::move(trial)};
    row.rank = row.trial.rank(m_experiment.smallerIsBetter);
    for (const std::string& name : m_experiment.searched) {
        row.values.push_back(valueAt(row.trial.hparams, name));
    }
    if (const auto& seeds = row.trial.seeds) {
        row.values.insert(row.values.end(), {seeds->mean, seeds->spread, seeds->count});
    }
    row.values.resize(reasonColumn() - FirstHyperparameter);
    return row;
}

} // namespace thresher::gui
