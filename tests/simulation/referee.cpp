#include "tests/simulation/referee.h"

#include "gui/master/store/checkpoint_rows.h"
#include "gui/master/store/stored_rows.h"
#include "tests/simulation/fake_machine.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace thresher::simulation {
namespace {

std::vector<Checkpoint> checkpointsIn(Store& store) {
    return soundRecords<Checkpoint>(store.database().query("SELECT body FROM checkpoints ORDER BY id"));
}

void require(bool holds, const char* promise, const auto& subject) {
    if (!holds) {
        throw Violation{promise + (": " + displayText(subject))};
    }
}

bool isWarnedOf(const Experiment& experiment, std::string_view topic) {
    return std::ranges::any_of(experiment.warnings, [&](const Message& one) { return one.code.starts_with(topic); });
}

} // namespace

void Referee::onLaunch(const RunSpec& spec, const FakeFiles& files, bool isInvalid) {
    require(spec.checkpoint.empty() || files.hasCheckpoint(spec.checkpoint), "a needed checkpoint was removed",
            spec.id.text());
    require(spec.outputs.empty() || files.hasCheckpoint(spec.outputs) || !m_isLossless,
            "a run's outputs are not in place", spec.id.text());
    require(spec.outputs.empty() || spec.stepsCompleted > 0, "a run that starts over finds outputs", spec.id.text());
    // Steering gives more to do to trials that had ended, and whose checkpoints the policy need not have kept.
    const bool mayStartOver = m_isSteered && spec.config["checkpoint_storage"]["save_trial_latest"] == 0;
    if (m_withDamagedCheckpoint.contains(spec.id.trial)) {
        noteFallBack(spec);
    } else {
        require(!m_isLossless || mayStartOver || spec.stepsCompleted >= m_savedSteps[spec.id.trial],
                "a run starts behind its newest checkpoint", spec.id.text());
    }
    require(m_hparams.try_emplace(spec.id.trial, spec.hparams).first->second == spec.hparams || !m_isLossless,
            "a trial runs with other hyperparameters than before", spec.id.text());
    if (isInvalid) {
        // A server that was given up may have run this trial with a valid point, which the master never learnt.
        m_launched[spec.experiment].erase(spec.id.trial);
    } else {
        m_launched[spec.experiment].insert(spec.id.trial);
        require(std::ssize(m_launched[spec.experiment]) <= m_limits.at(spec.experiment).trials,
                "max_trials is exceeded", spec.id.text());
    }
}

void Referee::noteFallBack(const RunSpec& spec) {
    for (const auto& [uuid, saved] : m_saved) {
        if (saved.first == spec.id.trial && saved.second > spec.stepsCompleted) {
            m_passedOver.insert(uuid);
        }
    }
}

OutputsRecord Referee::newOutputs(const RunSpec& spec, bool writes, std::int64_t salt) {
    OutputsRecord record{.uuid = spec.id.text() + "+" + std::to_string(salt),
                         .facts = {.size = 1, .replaces = spec.outputs}};
    record.files =
        spec.outputs.empty() ? std::vector<ManifestEntry>{{"layout", 1, "00"}} : m_outputSets.at(spec.outputs);
    if (writes) {
        record.files.push_back({"code/" + record.uuid, 0, "00"});
    }
    m_outputSets[record.uuid] = record.files;
    return record;
}

void Referee::onSynced(const RunSpec& spec, const Record& record) {
    const TrialId trial = spec.id.trial;
    if (const auto* metrics = std::get_if<MetricsRecord>(&record);
        metrics != nullptr && metrics->group == validationGroup) {
        m_lastScores[spec.id] = {metrics->steps.back(), metrics->values.front()};
    } else if (metrics != nullptr) {
        m_syncedPoints[trial].insert(metrics->values.front());
    } else if (const auto* outputs = std::get_if<OutputsRecord>(&record)) {
        std::ranges::transform(outputs->files, std::inserter(m_writtenFiles, m_writtenFiles.end()),
                               &ManifestEntry::path);
    } else if (const auto* exit = std::get_if<ExitRecord>(&record)) {
        if (exit->is<exit_cause::DamagedStart>()) {
            m_foundDamaged.insert(spec.checkpoint);
        }
    } else if (const auto* checkpoint = std::get_if<CheckpointRecord>(&record)) {
        m_savedSteps[trial] = checkpoint->steps;
        m_saved[checkpoint->uuid] = {trial, checkpoint->steps};
        const auto [step, loss] = m_lastScores[spec.id];
        const bool keepsBest = spec.config["checkpoint_storage"]["save_trial_best"] > 0;
        if (keepsBest && step == checkpoint->steps && step > 0 && std::isfinite(loss)) {
            double& best = m_bestSaved.try_emplace(trial, loss).first->second;
            best = std::min(best, loss);
        }
    }
}

void Referee::onDamaged(const RunSpec& spec, const Record& record) {
    if (const auto* metrics = std::get_if<MetricsRecord>(&record);
        metrics != nullptr && metrics->group == validationGroup) {
        m_withDamagedScore.insert(spec.id.trial);
    } else if (metrics != nullptr) {
        m_damagedPoints[spec.id.trial][metrics->values.front()] = metrics->steps.front();
    } else if (const auto* checkpoint = std::get_if<CheckpointRecord>(&record)) {
        m_damagedSaves.insert(checkpoint->uuid);
    } else if (const auto* outputs = std::get_if<OutputsRecord>(&record)) {
        m_damagedSaves.insert(outputs->uuid);
    }
}

void Referee::onCheckpointDamaged(const std::string& uuid) {
    m_damagedCheckpoints.insert(uuid);
    // It was sound here, so nobody has found this damage yet.
    m_foundDamaged.erase(uuid);
    m_withDamagedCheckpoint.insert(m_saved.at(uuid).first);
}

void Referee::onReport(const away::Report& report) {
    for (const away::Change& change : report.changes) {
        if (report.damage != away::PlanDamage::None &&
            std::ranges::any_of(change.trials, &away::HeldTrial::isTouched)) {
            m_withDamagedPlan.insert(change.experiment);
        }
    }
}

void Referee::onDeleted(const std::string& uuid) {
    for (const FakeMachine* machine : m_machines) {
        for (const RunSpec* run : machine->runs.unfencedRuns()) {
            require(run->checkpoint != uuid || !m_isLossless, "a live run's checkpoint was removed", run->id.text());
        }
    }
}

void Referee::checkCopy(const Outbox& outbox, std::size_t agentsDialled, bool wasWritten) {
    if (agentsDialled > 0 || !outbox.toAgents.empty()) {
        throw Violation{"A copy of the workspace turns to an agent"};
    }
    if (!outbox.notices.empty()) {
        throw Violation{"A copy of the workspace tells a webhook"};
    }
    if (wasWritten) {
        throw Violation{"A copy of the workspace changes its database"};
    }
}

void Referee::checkShutOut(const Message& objection) {
    if (!objection) {
        throw Violation{"An agent would serve a workspace that a copy has taken over from"};
    }
}

void Referee::checkRuns() const {
    std::set<TrialId> trials;
    std::map<ExperimentId, std::int64_t> runs;
    for (const FakeMachine* machine : m_machines) {
        std::set<int> slots;
        for (const RunSpec* run : machine->runs.unfencedRuns()) {
            require(trials.insert(run->id.trial).second, "a trial has two live runs", run->id.trial);
            require(++runs[run->experiment] <= m_limits.at(run->experiment).runs,
                    "max_slots or max_concurrent_trials is exceeded", run->id.trial);
            for (const int slot : run->slots) {
                require(slots.insert(slot).second, "a slot is given twice", run->id.trial);
            }
        }
    }
}

std::set<double> Referee::checkPoints(Store& store, TrialId trial) const {
    std::set<double> stored;
    for (const bool superseded : {false, true}) {
        for (const Point& point :
             store.reader().read(api::GetPoints{trial, {"training", "serial"}, superseded}).points) {
            require(stored.insert(point.value).second, "a point is stored twice", trial);
            require(!m_isLossless || m_syncedPoints.at(trial).contains(point.value),
                    "a point is stored that its trial has not synced", trial);
        }
    }
    return stored;
}

void Referee::checkEnd(Store& store) const {
    for (const Experiment& experiment : store.experiments()) {
        require(hasEnded(experiment.state), "the search does not finish", experiment.id);
        std::int64_t valid = 0;
        for (const Trial& trial : store.trials(experiment.id)) {
            valid += trial.candidate.standing == Candidate::Standing::Invalid ? 0 : 1;
            checkTrial(store, trial);
            checkLostPoints(store, experiment, trial.id);
        }
        require(!m_isLossless || !m_withDamagedPlan.contains(experiment.id) || isWarnedOf(experiment, "plan."),
                "a damaged plan is not named", experiment.id);
        const std::int64_t planned = m_limits.at(experiment.id).trials;
        const bool hasRunItsCourse = experiment.state == ExperimentState::Completed && !experiment.course.isClosed &&
                                     !experiment.reason.code.starts_with("experiment.budget") &&
                                     experiment.reason.code != "experiment.target_met";
        require(hasRunItsCourse ? valid == planned : valid <= planned, "a search has not had its number of trials",
                experiment.id);
    }
    checkCheckpoints(store);
    checkDamagedCheckpoints(store);
    checkOutputs(store);
    for (const FakeMachine* machine : m_machines) {
        require(machine->runs.ids().empty(), "a journal is left", machine->host.name());
    }
}

void Referee::checkSummary(Store& store, const Trial& trial) {
    for (const SeriesName& series : store.reader().read(api::ListSeries{.trial = trial.id}).series) {
        const Points curve = store.reader().trueCurve(trial.id, series);
        const MetricSummary* summary = summaryIn(trial.summary, series);
        require((summary == nullptr) == curve.empty(), "a summary is missing or left over", trial.id);
        if (summary == nullptr) {
            continue;
        }
        std::set<double> finite;
        std::optional<double> atBest;
        for (const Point& point : curve) {
            if (std::isfinite(point.value)) {
                finite.insert(point.value);
            }
            atBest = trial.best && point.step <= trial.best->step ? point.value : atBest;
        }
        const Json truth{curve.back().value, finite.empty() ? Json() : Json(*finite.begin()),
                         finite.empty() ? Json() : Json(*finite.rbegin()), atBest};
        const Json kept{summary->last, summary->min, summary->max, summary->atBest};
        require(toStrictJson(kept) == toStrictJson(truth), "a summary is not that of the true curve",
                Json{trial.id, series.name, kept, truth});
    }
}

void Referee::checkTrial(Store& store, const Trial& trial) const {
    checkSummary(store, trial);
    require(hasEnded(trial.state), "a trial has not ended with its search", trial.id);
    require(!m_isLossless || !m_hparams.contains(trial.id) || m_hparams.at(trial.id) == trial.hparams,
            "a trial is stored with other hyperparameters than it ran with", trial.id);
    std::set<std::int64_t> mayBeMissing;
    if (const auto damaged = m_damagedPoints.find(trial.id); damaged != m_damagedPoints.end()) {
        std::ranges::copy(std::views::values(damaged->second), std::inserter(mayBeMissing, mayBeMissing.end()));
    }
    // A take-over finds checkpoints whose journal a power cut has taken, with the points that had not been synced.
    std::int64_t recovered = 0;
    for (const Checkpoint& checkpoint : m_isLossless ? checkpointsIn(store) : std::vector<Checkpoint>()) {
        if (checkpoint.trial == trial.id && checkpoint.isRecovered) {
            recovered = std::max(recovered, checkpoint.steps);
        }
    }
    std::int64_t step = 1;
    for (const Point& point : store.reader().trueCurve(trial.id, {"training", "serial"})) {
        while (step < point.step && (step <= recovered || mayBeMissing.contains(step))) {
            ++step;
        }
        require(point.step == step++, "the true curve has a gap or a repeat", trial.id);
    }
}

void Referee::checkLostPoints(Store& store, const Experiment& experiment, TrialId trial) const {
    const std::set<double> stored = checkPoints(store, trial);
    const auto synced = m_syncedPoints.find(trial);
    if (!m_isLossless || synced == m_syncedPoints.end()) {
        return;
    }
    const auto damaged = m_damagedPoints.find(trial);
    for (const double point : synced->second) {
        if (!stored.contains(point)) {
            require(damaged != m_damagedPoints.end() && damaged->second.contains(point), "a point is lost", trial);
            require(isWarnedOf(experiment, "journal.damaged"), "a loss is not named", trial);
        }
    }
}

void Referee::checkDamagedCheckpoints(Store& store) const {
    for (const Checkpoint& checkpoint : checkpointsIn(store)) {
        const std::string& uuid = checkpoint.uuid;
        if (!m_isLossless || checkpoint.isDeleted()) {
            continue;
        }
        const bool hasSoundCopy = std::ranges::any_of(m_machines, [&](const FakeMachine* machine) {
            return checkpoint.isOn(machine->host.name()) && machine->files.hasSoundCheckpoint(uuid);
        });
        require(!checkpoint.isDamaged() || m_damagedCheckpoints.contains(uuid), "a sound checkpoint counts as damaged",
                uuid);
        require(checkpoint.isDamaged() || !m_foundDamaged.contains(uuid) || hasSoundCopy ||
                    !checkpoint.remnants.empty(),
                "a damaged checkpoint is not named", uuid);
        require(!m_passedOver.contains(uuid) || !hasSoundCopy, "a trial has fallen back past a sound checkpoint", uuid);
    }
}

void Referee::checkOutputs(Store& store) const {
    std::set<std::string> missing = m_isLossless ? m_writtenFiles : decltype(missing)();
    for (const Checkpoint& set : checkpointsIn(store)) {
        const auto hasIt = [&](const FakeMachine* machine) { return machine->files.hasCheckpoint(set.uuid); };
        if (set.outputs && !set.isDeleted() && std::ranges::any_of(m_machines, hasIt)) {
            require(!set.isReplaced, "outputs that were replaced are left", set.uuid);
            std::ranges::for_each(
                CheckpointRows(store.database()).files(set.uuid).value_or(std::vector<ManifestEntry>()),
                [&](const ManifestEntry& file) { missing.erase(file.path); });
        }
    }
    require(missing.empty(), "an output is lost", missing);
}

void Referee::checkCheckpoints(Store& store) const {
    std::map<TrialId, double> missing = m_isLossless ? m_bestSaved : decltype(missing)();
    std::erase_if(missing, [&](const auto& best) {
        return m_withDamagedScore.contains(best.first) || m_withDamagedCheckpoint.contains(best.first);
    });
    std::set<std::string> unlisted = m_isLossless ? m_damagedSaves : decltype(unlisted)();
    for (const Checkpoint& checkpoint : checkpointsIn(store)) {
        unlisted.erase(checkpoint.uuid);
        for (const FakeMachine* machine : m_machines) {
            const bool isListed = !checkpoint.isDeleted() && checkpoint.isOn(machine->host.name());
            // A copy whose confirmation was lost goes with its checkpoint.
            const bool mayBeThere = !checkpoint.isDeleted() && checkpoint.remnants.contains(machine->host.name());
            require(machine->files.hasCheckpoint(checkpoint.uuid) == isListed || mayBeThere || !m_isLossless,
                    "the master's list of checkpoints is wrong", checkpoint.uuid);
        }
        if (const auto best = missing.find(checkpoint.trial);
            !checkpoint.isDeleted() && best != missing.end() && checkpoint.score <= best->second && checkpoint.score) {
            missing.erase(best);
        }
    }
    require(missing.empty(), "a trial's best checkpoint was removed", missing);
    for (const FakeMachine* machine : m_machines) {
        for (const std::string& uuid : unlisted) {
            require(!machine->files.hasCheckpoint(uuid), "a checkpoint has leaked with its damaged record", uuid);
        }
    }
}

} // namespace thresher::simulation
