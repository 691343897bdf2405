#include "gui/models/trial_catalog.h"

namespace thresher::gui {

TrialCatalog::TrialCatalog(Session& session, QObject* parent) : QObject(parent), m_session(session) {
    connect(&session, &Session::attached, this, &TrialCatalog::reload);
    connect(&session, &Session::changed, this, [this](const api::Changes& changes) {
        for (const api::TrialView& trial : changes.trials) {
            if (m_isLoading) {
                m_meanwhile[trial.id] = trial;
            }
            apply(trial);
        }
        if (!changes.trials.empty()) {
            Q_EMIT trialsChanged();
        }
    });
}

void TrialCatalog::setExperiments(const std::vector<const api::ExperimentView*>& experiments) {
    std::set<ExperimentId> ids;
    std::set<std::pair<std::string, bool>> objectives;
    std::set<StepAxis> axes;
    m_judgedBy.clear();
    for (const api::ExperimentView* experiment : experiments) {
        ids.insert(experiment->id);
        m_judgedBy[experiment->metric].insert(experiment->id);
        objectives.emplace(experiment->metric, experiment->smallerIsBetter);
        axes.insert(experiment->axis);
    }
    const bool hasOneObjective = objectives.size() == 1 && !objectives.begin()->first.empty();
    m_titles.objective = hasOneObjective ? objectives.begin()->first : "";
    m_smallerIsBetter = hasOneObjective ? std::optional(objectives.begin()->second) : std::nullopt;

    m_titles.axis = axes.size() == 1 ? *axes.begin() : StepAxis::Step;
    if (const auto before = std::exchange(m_wantedExperiments, ids); std::ranges::includes(ids, before)) {
        loadNext();
    } else {
        reload();
    }
}

void TrialCatalog::want(std::set<api::TrialColumn> columns) {
    m_wantedColumns = std::move(columns);
    m_wantedColumns.insert({api::TrialColumn{ColumnKind::Experiment}, api::TrialColumn{ColumnKind::Result}});
    std::erase_if(m_columns, [&](const auto& entry) { return !m_wantedColumns.contains(entry.first); });
    loadNext();
}

void TrialCatalog::reload() {
    ++m_round;
    m_isLoading = false;
    m_failure = {};
    m_titles.names = {};
    m_experiments.clear();
    m_trials.clear();
    m_rows.clear();
    m_columns.clear();
    loadNext();
    Q_EMIT emptied();
}

const api::Cells* TrialCatalog::cellsOf(const api::TrialColumn& column) const {
    const auto found = m_columns.find(column);
    return found == m_columns.end() ? nullptr : &found->second;
}

Json TrialCatalog::at(std::size_t row, const api::TrialColumn& column) const {
    const api::Cells* cells = cellsOf(column);
    return cells != nullptr ? cells->at(row) : Json();
}

/// New experiments come with the columns that are there, and new columns for the experiments that are there.
void TrialCatalog::loadNext() {
    constexpr std::size_t mostAtOnce = 256;
    if (m_isLoading || m_failure) {
        return;
    }
    api::GetTrialColumns request;
    std::ranges::set_difference(m_wantedExperiments, m_experiments, std::back_inserter(request.experiments));
    request.listsKnown = !request.experiments.empty();
    const bool addsRows = request.listsKnown && !m_experiments.empty();
    for (const api::TrialColumn& column : m_wantedColumns) {
        if (m_columns.contains(column) == addsRows) {
            if (request.columns.size() < mostAtOnce) {
                request.columns.push_back(column);
            } else {
                m_columns.erase(column);
            }
        }
    }
    if (!request.listsKnown) {
        request.experiments.assign(m_experiments.begin(), m_experiments.end());
    }
    if (request.experiments.empty() || (request.columns.empty() && !request.listsKnown)) {
        return;
    }
    m_isLoading = true;
    m_meanwhile.clear();
    const auto finish = [this, round = m_round](const std::function<void()>& work) {
        if (round == m_round) {
            m_isLoading = false;
            work();
            loadNext();
            Q_EMIT loaded();
        }
    };
    m_session.read(
        this,
        [request](Client& client) {
            api::TrialColumns reply = client.call(request);
            return std::make_shared<Answer>(api::Cells(reply.trials),
                                            std::vector<api::Cells>(reply.columns.begin(), reply.columns.end()),
                                            std::move(reply.known));
        },
        [this, finish, request](const std::shared_ptr<Answer>& answer) {
            finish([&] { takeIn(request, std::move(*answer)); });
        },
        [this, finish](const Message& failure) { finish([&] { m_failure = failure; }); });
}

void TrialCatalog::takeIn(const api::GetTrialColumns& request, Answer answer) {
    m_experiments.insert(request.experiments.begin(), request.experiments.end());
    std::ranges::for_each(answer.known, [&](const api::TrialColumn& column) { m_titles.names.add(column); });
    std::vector<std::size_t> rows(answer.trials.size());
    bool isInOrder = true;
    for (std::size_t at = 0; at < rows.size(); ++at) {
        const TrialId trial{static_cast<std::int64_t>(answer.trials.numberAt(at))};
        rows[at] = at < m_trials.size() && m_trials[at] == trial ? at : rowFor(trial);
        isInOrder = isInOrder && rows[at] == at;
    }
    const bool hasAllRows = request.experiments.size() == m_experiments.size();
    for (std::size_t column = 0; column < answer.columns.size(); ++column) {
        // A column that was dropped meanwhile would have only the new rows.
        const api::TrialColumn& key = request.columns.at(column);
        if (!m_wantedColumns.contains(key) || (!hasAllRows && !m_columns.contains(key))) {
            continue;
        }
        api::Cells& cells = m_columns[key];
        if (isInOrder && hasAllRows) {
            cells = std::move(answer.columns[column]);
            cells.resize(m_trials.size());
            continue;
        }
        cells.resize(m_trials.size());
        for (std::size_t at = 0; at < rows.size(); ++at) {
            cells.copy(rows[at], answer.columns[column], at);
        }
    }
    showResultsAsObjectives(0, m_trials.size());
    for (const auto& [id, trial] : std::exchange(m_meanwhile, {})) {
        apply(trial);
    }
}

void TrialCatalog::apply(const api::TrialView& trial) {
    if (!m_experiments.contains(trial.experiment)) {
        return;
    }
    m_titles.names.add(trial);
    const std::size_t row = rowFor(trial.id);
    const api::TrialCells values(trial);
    for (auto& [column, cells] : m_columns) {
        cells.set(row, values.at(column));
    }
    showResultsAsObjectives(row, row + 1);
}

int TrialCatalog::experimentsJudgedBy(const api::TrialColumn& metric) const {
    const auto found = m_judgedBy.find(metric.name);
    const bool isObjective =
        metric.kind == ColumnKind::Metric && metric.group == validationGroup && found != m_judgedBy.end();
    return isObjective ? static_cast<int>(found->second.size()) : 0;
}

/// As in a leaderboard, the objective's bare name means the score, which may be a mean.
void TrialCatalog::showResultsAsObjectives(std::size_t firstRow, std::size_t endRow) {
    const api::Cells* experiments = cellsOf({ColumnKind::Experiment});
    const api::Cells* results = cellsOf({ColumnKind::Result});
    for (auto& [column, cells] : m_columns) {
        if (experiments == nullptr || results == nullptr || experimentsJudgedBy(column) == 0) {
            continue;
        }
        const std::set<ExperimentId>& judged = m_judgedBy.at(column.name);
        for (std::size_t row = firstRow; row < endRow; ++row) {
            if (!experiments->otherAt(row) &&
                judged.contains(ExperimentId{static_cast<std::int64_t>(experiments->numberAt(row))})) {
                cells.copy(row, *results, row);
            }
        }
    }
}

std::size_t TrialCatalog::rowFor(TrialId trial) {
    const auto [entry, isNew] = m_rows.try_emplace(trial, m_trials.size());
    if (isNew) {
        m_trials.push_back(trial);
        for (auto& [column, cells] : m_columns) {
            cells.resize(m_trials.size());
        }
    }
    return entry->second;
}

} // namespace thresher::gui
