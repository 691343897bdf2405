#include "gui/models/experiment_search.h"

#include "gui/look/display.h"

namespace thresher::gui {

ExperimentSearch::ExperimentSearch(ExperimentModel& experiments, QObject* parent)
    : QSortFilterProxyModel(parent), m_experiments(experiments) {
    setSortRole(ExperimentModel::sortRole);
    setSourceModel(&experiments);
}

void ExperimentSearch::setFilter(Filter filter) {
    beginFilterChange();
    m_filter = std::move(filter);
    endFilterChange(Direction::Rows);
}

const api::ExperimentView& ExperimentSearch::at(const QModelIndex& index) const {
    return m_experiments.all().at(mapToSource(index).row());
}

bool ExperimentSearch::filterAcceptsRow(int row, const QModelIndex& /*parent*/) const {
    const api::ExperimentView& experiment = m_experiments.all().at(row);
    // A test that is still there has been left by a client that was ended, and shows with the archived to be deleted.
    if ((experiment.isArchived || experiment.isTest) && !m_filter.showsArchived) {
        return false;
    }
    if (m_filter.state.value_or(experiment.state) != experiment.state ||
        m_filter.project.value_or(experiment.project) != experiment.project ||
        (m_filter.needsProblem && !ExperimentModel::hasProblem(experiment))) {
        return false;
    }
    return std::ranges::all_of(m_filter.text.split(' ', Qt::SkipEmptyParts), [&](const QString& word) {
        return QStringList{textOf(experiment.name),    textOf(experiment.description),
                           textOf(experiment.notes),   listText(experiment.labels),
                           textOf(experiment.project), ExperimentModel::folderText(experiment),
                           textOf(experiment.state),   "#" + QString::number(numberOf(experiment.id))}
            .join('\n')
            .contains(word, Qt::CaseInsensitive);
    });
}

} // namespace thresher::gui
