#include "gui/master/checkpoint_ledger.h"

#include "gui/master/store/store.h"

#include <algorithm>

namespace thresher {
namespace {

/// A download counts as over when no chunk has been asked for in this long.
constexpr Millis downloadLease = 60'000;

/// It must have another.
void dropCopy(Checkpoint& checkpoint, const std::string& agent) {
    if (checkpoint.agent == agent) {
        checkpoint.agent = checkpoint.copies.front();
        std::erase(checkpoint.copies, checkpoint.agent);
    }
    std::erase(checkpoint.copies, agent);
}

} // namespace

CheckpointLedger::CheckpointLedger(Surroundings& surroundings) : m_surroundings(surroundings) {
    for (Checkpoint& checkpoint : surroundings.store.checkpoints()) {
        // Format 1 knew of one copy only.
        if (checkpoint.isDeleted && !checkpoint.isGone && checkpoint.remnants.empty()) {
            checkpoint.remnants = {checkpoint.agent};
        }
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
    change(uuid, [](Checkpoint& checkpoint) { checkpoint.isWarmStartSource = true; });
}

void CheckpointLedger::setPinned(const std::string& uuid, bool isPinned) {
    change(uuid, [&](Checkpoint& checkpoint) { checkpoint.isPinned = isPinned; });
}

void CheckpointLedger::setRegistered(const std::string& uuid, bool isRegistered) {
    change(uuid, [&](Checkpoint& checkpoint) { checkpoint.isRegistered = isRegistered; });
}

void CheckpointLedger::setMetadata(const std::string& uuid, std::string metadata) {
    change(uuid, [&](Checkpoint& checkpoint) { checkpoint.metadata = std::move(metadata); });
}

void CheckpointLedger::addRemnant(const std::string& uuid, const std::string& agent) {
    change(uuid, [&](Checkpoint& checkpoint) { checkpoint.remnants.insert(agent); });
}

void CheckpointLedger::addCopy(const std::string& uuid, const std::string& agent) {
    change(uuid, [&](Checkpoint& checkpoint) {
        if (!checkpoint.isDeleted && !checkpoint.isOn(agent)) {
            checkpoint.copies.push_back(agent);
            checkpoint.remnants.erase(agent);
        }
    });
}

void CheckpointLedger::markDamaged(const std::string& uuid, const std::string& agent) {
    change(uuid, [&](Checkpoint& checkpoint) {
        if (checkpoint.isDeleted || !checkpoint.isOn(agent)) {
            return;
        }
        checkpoint.isDamaged = checkpoint.copies.empty();
        if (!checkpoint.isDamaged) {
            // Its files go with the checkpoint, or when a new copy replaces them: in `shared_fs` they are the others'
            // too.
            dropCopy(checkpoint, agent);
            checkpoint.remnants.insert(agent);
        }
    });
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
    if (checkpoint->wasGivenUp) {
        refuse("checkpoint.given_up", {{"uuid", uuid}, {"agent", checkpoint->agent}});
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
    const auto found = std::find_if(all.rbegin(), all.rend(),
                                    [](const Checkpoint* one) { return !one->isDeleted && !one->isDamaged; });
    return found == all.rend() ? nullptr : *found;
}

std::vector<const Checkpoint*> CheckpointLedger::onlyOn(const std::string& agent) const {
    std::vector<const Checkpoint*> only;
    for (const auto& [uuid, checkpoint] : m_checkpoints) {
        if (checkpoint.agent == agent && checkpoint.copies.empty() && !checkpoint.isDeleted) {
            only.push_back(&checkpoint);
        }
    }
    return only;
}

std::int64_t CheckpointLedger::bytesOn(const std::string& agent) const {
    std::int64_t bytes = 0;
    for (const auto& [uuid, checkpoint] : m_checkpoints) {
        bytes +=
            !checkpoint.isDeleted && checkpoint.sharedFolder.empty() && checkpoint.isOn(agent) ? checkpoint.size() : 0;
    }
    return bytes;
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
    change(uuid, [&](Checkpoint& checkpoint) {
        if (!std::exchange(checkpoint.isDeleted, true)) {
            std::ranges::copy(checkpoint.holders(), std::inserter(checkpoint.remnants, checkpoint.remnants.end()));
            checkpoint.copies.clear();
        }
        for (const std::string& agent : checkpoint.remnants) {
            m_surroundings.send(agent, wire::DeleteCheckpoint{uuid, checkpoint.sharedFolder});
        }
    });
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

void CheckpointLedger::onDeleted(const std::string& uuid, const std::string& agent) {
    const auto found = m_checkpoints.find(uuid);
    if (found == m_checkpoints.end()) {
        return;
    }
    Checkpoint& checkpoint = found->second;
    std::erase_if(checkpoint.remnants, [&](const std::string& name) { return agent.empty() || name == agent; });
    checkpoint.isDeleted = checkpoint.isDeleted || agent.empty();
    checkpoint.isGone = checkpoint.isDeleted && checkpoint.remnants.empty();
    if (checkpoint.isGone && checkpoint.trial == TrialId{}) {
        m_surroundings.store.remove(checkpoint);
        m_checkpoints.erase(found);
    } else {
        m_surroundings.store.save(checkpoint);
    }
}

void CheckpointLedger::onConnected(const std::string& agent) {
    for (const auto& [uuid, checkpoint] : m_checkpoints) {
        if (checkpoint.isDeleted && checkpoint.remnants.contains(agent)) {
            m_surroundings.send(agent, wire::DeleteCheckpoint{uuid, checkpoint.sharedFolder});
        }
    }
}

void CheckpointLedger::onAgentRemoved(const std::string& agent, const std::string& heir) {
    std::vector<std::string> concerned;
    for (const auto& [uuid, checkpoint] : m_checkpoints) {
        if ((checkpoint.isOn(agent) && !checkpoint.isDeleted) || checkpoint.remnants.contains(agent)) {
            concerned.push_back(uuid);
        }
    }
    for (const std::string& uuid : concerned) {
        if (Checkpoint& checkpoint = m_checkpoints.at(uuid); !checkpoint.copies.empty()) {
            dropCopy(checkpoint, agent);
        } else if (checkpoint.agent == agent && !checkpoint.sharedFolder.empty()) {
            checkpoint.agent = heir;
        } else if (checkpoint.agent == agent) {
            checkpoint.wasGivenUp = !std::exchange(checkpoint.isDeleted, true);
        }
        onDeleted(uuid, agent);
    }
}

void CheckpointLedger::change(const std::string& uuid, const std::function<void(Checkpoint&)>& edit) {
    if (const auto found = m_checkpoints.find(uuid); found != m_checkpoints.end()) {
        edit(found->second);
        m_surroundings.store.save(found->second);
    }
}

void CheckpointLedger::index(const Checkpoint& checkpoint) {
    if (m_checkpoints.emplace(checkpoint.uuid, checkpoint).second && checkpoint.trial != TrialId{}) {
        m_byTrial[checkpoint.trial].push_back(checkpoint.uuid);
    }
}

} // namespace thresher
