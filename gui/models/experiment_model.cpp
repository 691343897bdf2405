#include "gui/models/experiment_model.h"

#include "gui/client/crashes.h"
#include "gui/look/display.h"
#include "gui/look/icons.h"
#include "gui/look/tables.h"

#include <QDateTime>
#include <QDir>

#include <cmath>
#include <ranges>

namespace thresher::gui {
namespace {

/// It has not ended, but will not go on by itself.
bool isHeldUp(const api::ExperimentView& experiment) {
    const std::string& code = experiment.reason.code;
    return !hasEnded(experiment.state) && (experiment.hasPausedItself || experiment.question ||
                                           experiment.asksForDirection || code == "experiment.waits_for_agent");
}

QString trialsText(const api::ExperimentView& experiment) {
    QString ended = valueText(experiment.endedTrials());
    if (hasEnded(experiment.state) && experiment.endedTrials() >= experiment.plannedTrials) {
        return ended;
    }
    return hasEnded(experiment.state) ? ExperimentModel::tr("%1 of %2").arg(ended, valueText(experiment.plannedTrials))
                                      : progressText(experiment);
}

/// In the largest unit and the next, but without seconds once there are minutes.
QString lastingText(double seconds) {
    return durationText(seconds < 60 ? std::round(seconds) : std::round(seconds / 60) * 60);
}

} // namespace

bool ExperimentModel::hasProblem(const api::ExperimentView& experiment) {
    return experiment.count(TrialState::Failed) > 0 || experiment.state == ExperimentState::Failed ||
           isHeldUp(experiment) || experiment.reason.code == "experiment.nothing_finite" ||
           experiment.reason.code == "experiment.invalid_draws";
}

QString ExperimentModel::stateText(const api::ExperimentView& experiment) {
    if (experiment.isArchived) {
        return tr("Archived");
    }
    return experiment.hasPausedItself ? tr("Paused itself") : textOf(experiment.state);
}

QString ExperimentModel::folderText(const api::ExperimentView& experiment) {
    return QDir::cleanPath(textOf(experiment.folder)).section('/', -1);
}

QString ExperimentModel::problemsOf(const api::ExperimentView& experiment) const {
    if (!hasProblem(experiment)) {
        return {};
    }
    const auto failed = static_cast<int>(experiment.count(TrialState::Failed));
    const bool isReasonACrash =
        experiment.reason.code == "experiment.some_failed" || experiment.reason.code == "experiment.failed";
    QStringList lines;
    if (experiment.asksForDirection) {
        lines << tr("Is a larger %1 better?").arg(textOf(experiment.metric));
    } else if (experiment.reason && !isReasonACrash &&
               (failed == 0 || isHeldUp(experiment) || experiment.state == ExperimentState::Failed)) {
        lines << textOf(gistOf(experiment.reason));
    }
    const auto known = m_crashes.find(experiment.id);
    if (failed > 0 && known != m_crashes.end() && known->second.stamp.first == experiment.created &&
        !known->second.causes.empty()) {
        if (known->second.causes.size() > 1) {
            lines << tr("%n failed", nullptr, failed);
        }
        std::ranges::transform(known->second.causes | std::views::take(5), std::back_inserter(lines),
                               [](const Message& cause) { return textOf(cause); });
    } else if (failed > 0) {
        lines << tr("%n failed", nullptr, failed) +
                     (isReasonACrash ? ": " + textOf(gistOf(experiment.reason)) : QString());
    }
    return lines.join('\n');
}

std::pair<QString, QVariant> ExperimentModel::cellOf(const api::ExperimentView& experiment, int column) const {
    const auto plain = [](const QString& text) { return std::pair(text.simplified(), QVariant(text.toLower())); };
    switch (column) {
    case Id:
        return {QString::number(numberOf(experiment.id)), qlonglong{numberOf(experiment.id)}};
    case Name:
        return plain(textOf(experiment.name));
    case State:
        return plain(stateText(experiment));
    case Project:
        return plain(textOf(experiment.project));
    case Trials:
        return {trialsText(experiment), qlonglong{experiment.endedTrials()}};
    case Problems:
        return {problemsOf(experiment).replace('\n', "  ·  "),
                qlonglong{hasProblem(experiment) ? 1 + experiment.count(TrialState::Failed) : 0}};
    case Best:
        return {experiment.bestMetric ? valueText(experiment.bestMetric) + "  " + textOf(experiment.metric) +
                                            (experiment.smallerIsBetter ? " ↓" : " ↑")
                                      : QString(),
                experiment.bestMetric.value_or(INFINITY)};
    case Duration: {
        const Millis end = hasEnded(experiment.state) ? experiment.ended : QDateTime::currentMSecsSinceEpoch();
        const double seconds = static_cast<double>(end - experiment.created) / 1000;
        return {lastingText(seconds), std::round(seconds)};
    }
    case Created:
        return {timeText(experiment.created), qlonglong{experiment.created}};
    case Folder:
        return plain(folderText(experiment));
    default:
        return plain(listText(experiment.labels));
    }
}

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

QStringList ExperimentModel::projects() const {
    std::set<std::string> names;
    std::ranges::transform(m_experiments, std::inserter(names, names.end()), &api::ExperimentView::project);
    names.erase("");
    QStringList projects;
    std::ranges::transform(names, std::back_inserter(projects), QString::fromStdString);
    projects.sort(Qt::CaseInsensitive);
    return projects;
}

bool ExperimentModel::lacksCrashesOf(const api::ExperimentView& experiment) const {
    const auto known = m_crashes.find(experiment.id);
    const std::pair stamp(experiment.created, experiment.count(TrialState::Failed));
    return stamp.second > 0 && (known == m_crashes.end() || known->second.stamp != stamp);
}

void ExperimentModel::setCrashes(const api::ExperimentView& experiment, std::vector<Message> causes) {
    if (find(experiment.id) != nullptr) {
        m_crashes[experiment.id] = {{experiment.created, experiment.count(TrialState::Failed)}, std::move(causes)};
        const QModelIndex cell = index(placeOf(experiment.id), Problems);
        Q_EMIT dataChanged(cell, cell);
    }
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
    case sortRole:
        return cellOf(experiment, index.column()).second;
    case Qt::ToolTipRole:
        switch (index.column()) {
        case Name:
            return asToolTip(
                textOf(experiment.name + "\n" + experiment.description + "\n" + experiment.notes).trimmed());
        case State:
            return asToolTip(textOf(experiment.reason));
        case Trials:
            return tr("Trials that have ended: %1 of %2")
                .arg(valueText(experiment.endedTrials()), valueText(experiment.plannedTrials));
        case Problems:
            return asToolTip(problemsOf(experiment));
        case Folder:
            return asToolTip(textOf(experiment.folder));
        default:
            return asToolTip(cellOf(experiment, index.column()).first);
        }
    case Qt::DecorationRole:
        if (index.column() != State) {
            return {};
        }
        if (experiment.state == ExperimentState::Failed || experiment.hasPausedItself) {
            return icon("error", &Theme::bad);
        }
        return hasProblem(experiment) ? icon("warning", &Theme::warning) : dotIcon(colourOf(experiment.state));
    case Qt::ForegroundRole:
        return index.column() == Problems ? theme().bad : QVariant();
    case BarDelegate::shareRole:
        return hasEnded(experiment.state) ? QVariant() : experiment.progress;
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
    return QStringList{"#",        tr("Name"),     tr("State"),   tr("Project"), tr("Trials"), tr("Problems"),
                       tr("Best"), tr("Duration"), tr("Created"), tr("Folder"),  tr("Labels")}
        .value(section);
}

int ExperimentModel::placeOf(ExperimentId id) const {
    const auto place = std::ranges::lower_bound(m_experiments, id, std::greater{}, &api::ExperimentView::id);
    return static_cast<int>(place - m_experiments.begin());
}

} // namespace thresher::gui
