#include "gui/master/placement/run_stager.h"

namespace thresher {

void RunStager::stageRuns(const std::vector<Search*>& searches) {
    std::set<Transfers::Goal> goals;
    for (Search* search : searches) {
        std::vector<Run> staging;
        for (const auto& [trial, live] : search->liveRuns()) {
            if (live.run.isStaging()) {
                staging.push_back(live.run);
            }
        }
        for (const Run& run : staging) {
            goals.merge(stage(*search, run));
        }
    }
    m_transfers.setGoals(goals);
}

std::set<Transfers::Goal> RunStager::stage(Search& search, const Run& run) {
    Message obstacle = search.starter().obstacleToClearing(run);
    std::vector<std::string> inputs = search.experiment().inheritance.value_or(Inheritance{}).all();
    if (!run.checkpoint.empty()) {
        inputs.push_back(run.checkpoint);
    }
    std::set<Transfers::Goal> missing;
    for (const RunPart& part : run.parts()) {
        if (!obstacle && !m_fleet.isConnected(part.agent)) {
            obstacle = {"agent.not_connected", {{"agent", part.agent}}};
        }
        for (const std::string& uuid : inputs) {
            if (!obstacle) {
                obstacle = m_transfers.obstacleTo({uuid, part.agent});
            }
            if (!obstacle && !m_checkpoints.stored(uuid).isOn(part.agent)) {
                missing.emplace(uuid, part.agent);
            }
        }
    }
    if (obstacle) {
        search.endings().callOff(run.id.trial, obstacle);
        return {};
    }
    // A checkpoint in shared storage lets a trial go on while its last server is away, and its outputs must not undo
    // that.
    for (const auto& [agent, uuid] : run.outputs) {
        if (const Message lack = m_transfers.obstacleTo({uuid, agent})) {
            search.starter().goWithoutOutputs(run.id.trial, agent, lack);
        } else if (!m_checkpoints.stored(uuid).isOn(agent)) {
            missing.emplace(uuid, agent);
        }
    }
    if (!missing.empty()) {
        const int percent = static_cast<int>(m_transfers.progressOf(*missing.begin()) * 20) * 5;
        search.starter().setStagingStatus(
            run.id.trial, {"trial.copying", {{"agent", missing.begin()->second}, {"percent", percent}}});
    } else if (search.starter().isCleared(run)) {
        search.starter().launch(run.id.trial);
    }
    return missing;
}

} // namespace thresher
