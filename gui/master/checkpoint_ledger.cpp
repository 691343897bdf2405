#include "gui/master/checkpoint_ledger.h"

#include "gui/master/store/store.h"

#include <algorithm>

namespace thresher {
namespace {

/// A download counts as over when no chunk has been asked for in this long.
constexpr Millis downloadLease = 60'000;

} // namespace

CheckpointLedger::CheckpointLedger(Surroundings& surroundings) : m_surroundings(surroundings) {
    for (const Checkpoint& checkpoint : surroundings.store.checkpoints()) {
        index(checkpoint);
    }
}

void CheckpointLedger::add(const Checkpoint& checkpoint) {
    index(checkpoint);
    m_surroundings.store.save(checkpoint);
}

void CheckpointLedger::score(const Run& run, Score score) {
    for (const std::string& uuid : m_byTrial[run.id.trial]) {
        Checkpoint& checkpoint = m_checkpoints.at(uuid);
        if (checkpoint.steps == score.step && !checkpoint.score &&
            (checkpoint.run == run.id || uuid == run.checkpoint)) {
            checkpoint.score = score.value;
            m_surroundings.store.save(checkpoint);
        }
    }
}

void CheckpointLedger::markWarmStartSource(const std::string& uuid) {
    m_checkpoints.at(uuid).isWarmStartSource = true;
    m_surroundings.store.save(m_checkpoints.at(uuid));
}

void CheckpointLedger::markDownloading(const std::string& uuid) {
    m_downloads[uuid] = m_surroundings.now();
}

const Checkpoint* CheckpointLedger::find(const std::string& uuid) const {
    const auto found = m_checkpoints.find(uuid);
    return found == m_checkpoints.end() ? nullptr : &found->second;
}

const Checkpoint& CheckpointLedger::stored(const std::string& uuid) const {
    const Checkpoint* checkpoint = find(uuid);
    if (checkpoint == nullptr) {
        refuse("checkpoint.unknown", {{"uuid", uuid}});
    }
    if (checkpoint->isDeleted) {
        refuse("checkpoint.deleted", {{"uuid", uuid}});
    }
    return *checkpoint;
}

std::vector<const Checkpoint*> CheckpointLedger::of(TrialId trial) const {
    std::vector<const Checkpoint*> checkpoints;
    if (const auto found = m_byTrial.find(trial); found != m_byTrial.end()) {
        for (const std::string& uuid : found->second) {
            checkpoints.push_back(find(uuid));
        }
    }
    return checkpoints;
}

const Checkpoint* CheckpointLedger::newest(TrialId trial) const {
    const auto all = of(trial);
    const auto found = std::find_if(all.rbegin(), all.rend(), [](const Checkpoint* one) { return !one->isDeleted; });
    return found == all.rend() ? nullptr : *found;
}

bool CheckpointLedger::hasAnyOn(const std::string& agent) const {
    return std::ranges::any_of(
        m_checkpoints, [&](const auto& entry) { return entry.second.agent == agent && !entry.second.isDeleted; });
}

std::vector<const Checkpoint*> CheckpointLedger::takeFinishedDownloads() {
    std::vector<const Checkpoint*> finished;
    std::erase_if(m_downloads, [&](const auto& download) {
        const bool isOver = m_surroundings.now() - download.second > downloadLease;
        if (const Checkpoint* checkpoint = find(download.first); isOver && checkpoint != nullptr) {
            finished.push_back(checkpoint);
        }
        return isOver;
    });
    return finished;
}

void CheckpointLedger::discard(const std::string& uuid) {
    Checkpoint& checkpoint = m_checkpoints.at(uuid);
    checkpoint.isDeleted = true;
    m_surroundings.store.save(checkpoint);
    m_surroundings.send(checkpoint.agent, wire::DeleteCheckpoint{uuid});
}

void CheckpointLedger::forget(TrialId trial) {
    for (const std::string& uuid : m_byTrial[trial]) {
        Checkpoint& checkpoint = m_checkpoints.at(uuid);
        checkpoint.trial = {};
        if (checkpoint.isGone) {
            onDeleted(uuid);
        } else {
            discard(uuid);
        }
    }
    m_byTrial.erase(trial);
}

void CheckpointLedger::onDeleted(const std::string& uuid) {
    const auto found = m_checkpoints.find(uuid);
    if (found == m_checkpoints.end()) {
        return;
    }
    Checkpoint& checkpoint = found->second;
    checkpoint.isDeleted = checkpoint.isGone = true;
    if (checkpoint.trial == TrialId{}) {
        m_surroundings.store.remove(checkpoint);
        m_checkpoints.erase(found);
    } else {
        m_surroundings.store.save(checkpoint);
    }
}

void CheckpointLedger::onConnected(const std::string& agent) {
    for (const auto& [uuid, checkpoint] : m_checkpoints) {
        if (checkpoint.agent == agent && checkpoint.isDeleted && !checkpoint.isGone) {
            m_surroundings.send(agent, wire::DeleteCheckpoint{uuid});
        }
    }
}

void CheckpointLedger::onAgentRemoved(const std::string& agent) {
    std::vector<std::string> unreachable;
    for (const auto& [uuid, checkpoint] : m_checkpoints) {
        if (checkpoint.agent == agent) {
            unreachable.push_back(uuid);
        }
    }
    std::ranges::for_each(unreachable, std::bind_front(&CheckpointLedger::onDeleted, this));
}

void CheckpointLedger::index(const Checkpoint& checkpoint) {
    if (m_checkpoints.emplace(checkpoint.uuid, checkpoint).second && checkpoint.trial != TrialId{}) {
        m_byTrial[checkpoint.trial].push_back(checkpoint.uuid);
    }
}

} // namespace thresher
