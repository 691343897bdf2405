#include "gui/master/away/reconciler.h"

#include "common/serial/packing.h"
#include "gui/master/fleet/agent_slots.h"
#include "gui/master/store/store.h"

#include <algorithm>

namespace thresher {
namespace {

/// Whether the trial was taken from the holder that started this run, which may have gone on with it unasked.
bool isOfGivenUpHolder(Store& store, const RunId& id) {
    return std::ranges::any_of(store.runs(id.trial), [&](const Run& run) {
        return run.id.grant == id.grant && run.exit && run.exit->cause.code == "run.given_up";
    });
}

} // namespace

void Reconciler::reconcile(const std::string& agent, const wire::Welcome& welcome) {
    auto report = unpack<away::Report>(welcome.awayReport.view());
    const FleetAgent& known = m_fleet.agent(agent);
    const bool hasActed = !report.changes.empty();
    // A run that the agent has started alone is not the proposal that has its name.
    std::set<RunId> received(welcome.runs.begin(), welcome.runs.end());
    std::vector<ExperimentId> unknown;
    for (const away::Change& change : report.changes) {
        for (const away::HeldTrial& trial : change.trials) {
            for (const away::HeldRun& run : trial.runs) {
                if (run.isOwn) {
                    received.erase(run.id);
                }
            }
            m_surroundings.store.skipIds(change.experiment, trial.id);
        }
        if (change.terms && !m_surroundings.store.has(change.experiment)) {
            unknown.push_back(change.experiment);
        }
    }
    const bool wasGivenUp = report.grant != known.server.grant;
    if (wasGivenUp) {
        report.changes.clear();
    }
    std::set<TrialId> incomplete;
    for (auto& [id, search] : m_experiments.searches()) {
        const auto change = std::ranges::find(report.changes, id, &away::Change::experiment);
        if (report.damage != away::PlanDamage::None &&
            (change != report.changes.end() || search.dealer().dependsOn(agent))) {
            const bool isMended = report.damage == away::PlanDamage::Mended;
            search.warn({isMended ? "plan.mended" : "plan.damaged", {{"agent", agent}}});
        }
        if (hasActed) {
            search.endings().withdrawOrders(agent, received);
        }
        if (change != report.changes.end() && !hasEnded(search.experiment().state)) {
            std::ranges::copy(
                search.adopter().adopt(agent, *change, {known.offered.kind, known.slots}, factsOf(known, {})),
                std::inserter(incomplete, incomplete.end()));
        }
        search.dealer().onConnected(agent);
    }
    if (report.checkpoints) {
        std::vector<Message> losses =
            compareCheckpoints(agent, std::move(*report.checkpoints), wasGivenUp && report.grant != 0, incomplete);
        if (!incomplete.empty()) {
            losses.push_back(
                {"restore.trials_incomplete", {{"count", incomplete.size()}, {"trial", *incomplete.begin()}}});
        }
        for (const ExperimentId id : unknown) {
            losses.push_back({"restore.unknown_experiment", {{"id", id}, {"agent", agent}}});
        }
        m_fleet.noteLosses(agent, std::move(losses));
        m_checkpoints.noteClaimsOf(agent);
    }
}

std::vector<Message> Reconciler::compareCheckpoints(const std::string& agent, std::vector<away::FoundCheckpoint> found,
                                                    bool areVoid, std::set<TrialId>& incomplete) {
    std::ranges::sort(found, {}, [](const auto& one) { return std::pair(one.run, one.record.time); });
    const auto expected = m_checkpoints.storedOn(agent);
    std::set<std::string> missing(expected.begin(), expected.end());
    std::int64_t strays = 0;
    for (away::FoundCheckpoint& checkpoint : found) {
        missing.erase(checkpoint.record.uuid);
        m_surroundings.store.skipIds({}, checkpoint.run.trial);
        if (m_checkpoints.find(checkpoint.record.uuid) != nullptr) {
            continue;
        }
        Search* search = m_experiments.findSearch(checkpoint.run.trial);
        const bool isVoid = areVoid || isOfGivenUpHolder(m_surroundings.store, checkpoint.run);
        if (search == nullptr || (isVoid && checkpoint.outputs)) {
            ++strays;
            continue;
        }
        if (isVoid) {
            checkpoint.record.mayBeScored = checkpoint.record.isResumable = false;
        } else if (!search->expects(checkpoint.run, agent) &&
                   checkpoint.record.steps > search->trials().at(checkpoint.run.trial).steps) {
            incomplete.insert(checkpoint.run.trial);
        }
        search->checkpointIntake().recover(agent, checkpoint);
    }
    std::vector<Message> losses;
    for (const std::string& uuid : missing) {
        m_checkpoints.markMissing(uuid, agent);
    }
    if (!missing.empty()) {
        losses.push_back({"restore.checkpoints_gone", {{"count", missing.size()}, {"agent", agent}}});
    }
    if (strays > 0) {
        losses.push_back({"restore.stray_checkpoints",
                          {{"count", strays}, {"agent", agent}, {"path", m_fleet.agent(agent).facts.folder}}});
    }
    m_experiments.pauseThoseWithLostWarmStart();
    return losses;
}

} // namespace thresher
