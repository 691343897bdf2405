#include "gui/models/experiment_model.h"

#include "gui/models/display.h"

namespace thresher::gui {

void ExperimentModel::apply(const api::Changes& changes) {
    for (const api::ExperimentView& experiment : changes.experiments) {
        const int row = placeOf(experiment.id);
        if (indexOf(experiment.id).isValid()) {
            m_experiments[row] = experiment;
            Q_EMIT dataChanged(index(row), index(row));
        } else {
            beginInsertRows({}, row, row);
            m_experiments.insert(m_experiments.begin() + row, experiment);
            endInsertRows();
        }
    }
    for (const ExperimentId id : changes.removed) {
        if (const int row = indexOf(id).row(); row >= 0) {
            beginRemoveRows({}, row, row);
            m_experiments.erase(m_experiments.begin() + row);
            endRemoveRows();
        }
    }
}

void ExperimentModel::replaceWith(const api::Changes& everything) {
    api::Changes changes = everything;
    for (const api::ExperimentView& known : m_experiments) {
        if (std::ranges::count(everything.experiments, known.id, &api::ExperimentView::id) == 0) {
            changes.removed.push_back(known.id);
        }
    }
    apply(changes);
}

QModelIndex ExperimentModel::indexOf(ExperimentId id) const {
    const int row = placeOf(id);
    return row < rowCount() && at(row).id == id ? index(row) : QModelIndex();
}

int ExperimentModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_experiments.size());
}

QVariant ExperimentModel::data(const QModelIndex& index, int role) const {
    const api::ExperimentView& experiment = at(index.row());
    switch (role) {
    case Qt::DisplayRole:
        return textOf(experiment.name);
    case Qt::ToolTipRole:
        return asToolTip(textOf(experiment.name));
    case ArchivedRole:
        return experiment.isArchived;
    case StateRole:
        return static_cast<int>(experiment.state);
    case ProgressRole:
        return experiment.progress;
    case SummaryRole:
    case Qt::AccessibleDescriptionRole:
        return tr("#%1 · %2 · %3%")
            .arg(numberOf(experiment.id))
            .arg(experiment.isArchived ? tr("Archived") : textOf(experiment.state))
            .arg(static_cast<int>(experiment.progress * 100));
    default:
        return {};
    }
}

int ExperimentModel::placeOf(ExperimentId id) const {
    const auto place = std::ranges::lower_bound(m_experiments, id, std::greater{}, &api::ExperimentView::id);
    return static_cast<int>(place - m_experiments.begin());
}

} // namespace thresher::gui
