#include "gui/models/trial_model.h"

#include "common/config/experiment_config.h"
#include "gui/models/display.h"

#include <cmath>

namespace thresher::gui {

void TrialModel::reset(const api::ExperimentView& experiment) {
    beginResetModel();
    m_experiment = experiment;
    m_trials.clear();
    m_rows.clear();
    endResetModel();
}

void TrialModel::apply(const std::vector<Trial>& trials) {
    std::map<TrialId, const Trial*> added;
    for (const Trial& trial : trials) {
        if (const auto known = m_rows.find(trial.id); known != m_rows.end()) {
            m_trials[known->second] = trial;
            Q_EMIT dataChanged(index(known->second, 0), index(known->second, reasonColumn()));
        } else if (trial.experiment == m_experiment.id) {
            added[trial.id] = &trial;
        }
    }
    if (!added.empty()) {
        beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(added.size()) - 1);
        for (const auto& [id, trial] : added) {
            m_rows[id] = rowCount();
            m_trials.push_back(*trial);
        }
        endInsertRows();
    }
}

int TrialModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_trials.size());
}

int TrialModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : FirstHyperparameterColumn + static_cast<int>(m_experiment.searched.size()) + 1;
}

QVariant TrialModel::data(const QModelIndex& index, int role) const {
    const Trial& trial = at(index.row());
    const int column = index.column();
    if (role == Qt::DecorationRole && column == IdColumn) {
        return colourOf(trial.id);
    }
    if (role == sortRole && column == MetricColumn) {
        return rankKey(trial.metric().value_or(NAN), m_experiment.smallerIsBetter);
    }
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole && role != sortRole) {
        return {};
    }
    const Json value = cell(trial, column);
    if (role == sortRole && value.is_number()) {
        return value.get<double>();
    }
    if (value.is_null() && column == MetricColumn) {
        return {};
    }
    if (role == Qt::ToolTipRole) {
        return asToolTip(textOf(value.is_number_float() ? exactText(value) : displayText(value)));
    }
    return column == IdColumn ? QString::number(numberOf(trial.id)) : valueText(value);
}

QVariant TrialModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole || section < 0 || section > reasonColumn()) {
        return {};
    }
    if (section < FirstHyperparameterColumn) {
        return QStringList{tr("Trial"), tr("State"), textOf(m_experiment.metric), tr("Steps")}.at(section);
    }
    return section == reasonColumn() ? tr("Reason")
                                     : textOf(m_experiment.searched[section - FirstHyperparameterColumn]);
}

Json TrialModel::cell(const Trial& trial, int column) const {
    switch (column) {
    case IdColumn:
        return trial.id;
    case StateColumn:
        return textOf(trial.state).toStdString();
    case MetricColumn:
        return trial.metric();
    case StepsColumn:
        return trial.steps;
    default:
        return column == reasonColumn()
                   ? Json(wording(trial.reason, translate))
                   : valueAt(trial.hparams, m_experiment.searched[column - FirstHyperparameterColumn]);
    }
}

} // namespace thresher::gui
