#include "gui/models/experiment_model.h"

#include "gui/look/display.h"
#include "gui/look/icons.h"
#include "gui/look/tables.h"

#include <cmath>

namespace thresher::gui {
namespace {

constexpr int experimentSortRole = Qt::UserRole;

/// What a cell shows, and what it is sorted by.
std::pair<QString, QVariant> cellOf(const api::ExperimentView& experiment, int column) {
    const auto plain = [](const QString& text) { return std::pair(text, QVariant(text.toLower())); };
    switch (column) {
    case ExperimentModel::Id:
        return {QString::number(numberOf(experiment.id)), qlonglong{numberOf(experiment.id)}};
    case ExperimentModel::Name:
        return plain(textOf(experiment.name).simplified());
    case ExperimentModel::State:
        return plain(experiment.isArchived ? ExperimentModel::tr("Archived") : textOf(experiment.state));
    case ExperimentModel::Progress:
        return {progressText(experiment), experiment.progress};
    case ExperimentModel::Trials:
        return {ExperimentModel::tr("%1 of %2")
                    .arg(valueText(experiment.endedTrials()), valueText(experiment.plannedTrials)),
                qlonglong{experiment.plannedTrials}};
    case ExperimentModel::Best:
        return {experiment.bestMetric ? valueText(experiment.bestMetric) + "  " + textOf(experiment.metric) +
                                            (experiment.smallerIsBetter ? " ↓" : " ↑")
                                      : QString(),
                experiment.bestMetric.value_or(INFINITY)};
    case ExperimentModel::Created:
        return {timeText(experiment.created), qlonglong{experiment.created}};
    default:
        return plain(listText(experiment.labels));
    }
}

} // namespace

void ExperimentModel::apply(const api::Changes& changes) {
    for (const api::ExperimentView& experiment : changes.experiments) {
        const int row = placeOf(experiment.id);
        if (find(experiment.id) != nullptr) {
            m_experiments[row] = experiment;
            Q_EMIT dataChanged(index(row, 0), index(row, ColumnCount - 1));
        } else {
            beginInsertRows({}, row, row);
            m_experiments.insert(m_experiments.begin() + row, experiment);
            endInsertRows();
        }
    }
    for (const ExperimentId id : changes.removed) {
        if (const int row = placeOf(id); find(id) != nullptr) {
            beginRemoveRows({}, row, row);
            m_experiments.erase(m_experiments.begin() + row);
            endRemoveRows();
        }
    }
}

api::Changes ExperimentModel::withRemovals(api::Changes everything) const {
    for (const api::ExperimentView& known : m_experiments) {
        if (std::ranges::count(everything.experiments, known.id, &api::ExperimentView::id) == 0) {
            everything.removed.push_back(known.id);
        }
    }
    return everything;
}

const api::ExperimentView* ExperimentModel::find(ExperimentId id) const {
    const int row = placeOf(id);
    return row < rowCount() && m_experiments[row].id == id ? &m_experiments[row] : nullptr;
}

QString ExperimentModel::nameOf(ExperimentId id) const {
    return find(id) != nullptr ? textOf(find(id)->name) : QString();
}

QString ExperimentModel::labelOf(ExperimentId id) const {
    return "#" + QString::number(numberOf(id)) + " " + nameOf(id);
}

int ExperimentModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_experiments.size());
}

int ExperimentModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant ExperimentModel::data(const QModelIndex& index, int role) const {
    const api::ExperimentView& experiment = m_experiments.at(index.row());
    switch (role) {
    case Qt::DisplayRole:
        return cellOf(experiment, index.column()).first;
    case experimentSortRole:
        return cellOf(experiment, index.column()).second;
    case Qt::ToolTipRole:
        return asToolTip(
            index.column() == Name
                ? textOf(experiment.name + "\n" + experiment.description + "\n" + experiment.notes).trimmed()
                : cellOf(experiment, index.column()).first);
    case Qt::DecorationRole:
        return index.column() == State ? dotIcon(colourOf(experiment.state)) : QVariant();
    case BarDelegate::shareRole:
        return experiment.progress;
    case BarDelegate::colourRole:
        return colourOf(experiment.state);
    default:
        return {};
    }
}

QVariant ExperimentModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) {
        return {};
    }
    return QStringList{"#",          tr("Name"), tr("State"),   tr("Progress"),
                       tr("Trials"), tr("Best"), tr("Created"), tr("Labels")}
        .value(section);
}

int ExperimentModel::placeOf(ExperimentId id) const {
    const auto place = std::ranges::lower_bound(m_experiments, id, std::greater{}, &api::ExperimentView::id);
    return static_cast<int>(place - m_experiments.begin());
}

ExperimentSearch::ExperimentSearch(ExperimentModel& experiments, QObject* parent)
    : QSortFilterProxyModel(parent), m_experiments(experiments) {
    setSortRole(experimentSortRole);
    setSourceModel(&experiments);
}

void ExperimentSearch::setSearch(const QString& text, bool showsArchived) {
    beginFilterChange();
    m_words = text.split(' ', Qt::SkipEmptyParts);
    m_showsArchived = showsArchived;
    endFilterChange(Direction::Rows);
}

const api::ExperimentView& ExperimentSearch::at(const QModelIndex& index) const {
    return m_experiments.all().at(mapToSource(index).row());
}

bool ExperimentSearch::filterAcceptsRow(int row, const QModelIndex& /*parent*/) const {
    const api::ExperimentView& experiment = m_experiments.all().at(row);
    // A test that is still there has been left by a client that was ended, and shows with the archived to be deleted.
    if ((experiment.isArchived || experiment.isTest) && !m_showsArchived) {
        return false;
    }
    return std::ranges::all_of(m_words, [&](const QString& word) {
        return QStringList{textOf(experiment.name),  textOf(experiment.description),
                           textOf(experiment.notes), listText(experiment.labels),
                           textOf(experiment.state), "#" + QString::number(numberOf(experiment.id))}
            .join('\n')
            .contains(word, Qt::CaseInsensitive);
    });
}

} // namespace thresher::gui
