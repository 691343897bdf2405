#include "gui/models/equal_lengths.h"

#include "gui/look/display.h"
#include "gui/look/length_text.h"

namespace thresher::gui {

EqualLengths::EqualLengths(Session& session, const TrialModel& trials) : m_session(session), m_trials(trials) {
    connect(&trials, &TrialModel::modelReset, this, &EqualLengths::forget);
    connect(&session, &Session::attached, this, [this] {
        forget();
        Q_EMIT arrived();
    });
}

std::int64_t EqualLengths::usualStep() const {
    const std::vector<std::int64_t> steps = lastSteps();
    const auto isUnfinished = [](const TrialModel::Row& row) {
        return row.trial.last && row.trial.state != TrialState::Completed;
    };
    if (std::ranges::none_of(m_trials.rows(), isUnfinished)) {
        return results;
    }
    const std::int64_t median = steps[steps.size() / 2];
    std::optional<std::int64_t> rung;
    for (const auto& [length, step] : m_trials.experiment().rungSteps) {
        rung = step <= median ? step : rung;
    }
    return rung.value_or(median);
}

std::vector<std::int64_t> EqualLengths::likelySteps() const {
    constexpr std::size_t mostSteps = 16;
    const std::vector<std::int64_t> steps = lastSteps();
    std::set<std::int64_t> likely;
    if (!steps.empty()) {
        likely = {steps.front(), steps[steps.size() / 2], steps.back()};
        const auto parts =
            std::min<std::int64_t>(steps.back(), steps.back() <= std::int64_t{mostSteps} ? mostSteps : 10);
        for (std::int64_t part = 1; part < parts; ++part) {
            likely.insert(std::max(steps.back() / parts * part, std::int64_t{1}));
        }
        for (const auto& [length, step] : m_trials.experiment().rungSteps) {
            likely.insert(step);
        }
    }
    std::vector<std::int64_t> all(likely.begin(), likely.end());
    all.push_back(results);
    return all;
}

QString EqualLengths::textOfStep(std::int64_t step) const {
    const api::ExperimentView& experiment = m_trials.experiment();
    if (step == results) {
        return tr("Results, at any length");
    }
    for (const auto& [length, own] : experiment.rungSteps) {
        // Where the two count alike, all choices read alike.
        if (own == step || (own == length && !experiment.unit.empty())) {
            return tr("At %1").arg(lengthText(valueText(own == step ? length : step), textOf(experiment.unit)));
        }
    }
    return (experiment.axis == StepAxis::Epoch ? tr("At epoch %1") : tr("At step %1")).arg(valueText(step));
}

std::vector<std::optional<double>> EqualLengths::valuesAt(std::int64_t step,
                                                          const std::vector<const TrialModel::Row*>& rows) {
    if (std::exchange(m_step, step) != step) {
        forget();
    }
    std::vector<std::optional<double>> values;
    std::map<TrialId, int> lacking;
    for (const TrialModel::Row* row : rows) {
        const api::TrialView& trial = row->trial;
        std::optional<double>& value = values.emplace_back();
        if (step == results) {
            value = trial.metric();
        } else if (trial.last && trial.last->step == step) {
            value = trial.last->value;
        } else if (trial.last && trial.last->step > step) {
            const auto known = m_known.find(trial.id);
            value = known == m_known.end() ? std::nullopt : known->second.value;
            if (known == m_known.end() || known->second.attempts != trial.attempts) {
                lacking[trial.id] = trial.attempts;
            }
        }
    }
    if (!lacking.empty() && !m_isLoading && !m_failure) {
        fetch(lacking);
    }
    return values;
}

std::vector<std::int64_t> EqualLengths::lastSteps() const {
    std::vector<std::int64_t> steps;
    for (const TrialModel::Row& row : m_trials.rows()) {
        if (row.trial.last) {
            steps.push_back(row.trial.last->step);
        }
    }
    std::ranges::sort(steps);
    return steps;
}

void EqualLengths::fetch(const std::map<TrialId, int>& attempts) {
    api::GetValuesAt request{{}, {validationGroup, m_trials.experiment().metric}, m_step};
    std::ranges::for_each(attempts, [&](const auto& entry) { request.trials.push_back(entry.first); });
    m_isLoading = true;
    const auto finish = [this, attempts, subject = m_subject](const api::Values& reply, const Message& failure) {
        if (subject != m_subject) {
            return;
        }
        auto trial = attempts.begin();
        for (std::size_t index = 0; index < std::min(reply.values.size(), attempts.size()); ++index, ++trial) {
            m_known[trial->first] = {trial->second, reply.values[index]};
        }
        m_isLoading = false;
        m_failure = failure;
        Q_EMIT arrived();
    };
    m_session.read(
        this, [request](Client& client) { return client.call(request); },
        [finish](const api::Values& reply) { finish(reply, {}); },
        [finish](const Message& failure) { finish({}, failure); });
}

void EqualLengths::forget() {
    ++m_subject;
    m_known.clear();
    m_isLoading = false;
    m_failure = {};
}

} // namespace thresher::gui
