#include "gui/master/checkpoints/checkpoint_cache.h"

#include "common/messages/wording.h"
#include "common/os/log.h"

namespace thresher {

Checkpoint* CheckpointCache::find(const std::string& uuid) {
    if (const auto found = m_records.find(uuid); found != m_records.end()) {
        return &found->second;
    }
    if (uuid.empty() || m_damaged.contains(uuid)) {
        return nullptr;
    }
    if (std::optional<Checkpoint> stored = m_rows.find(uuid)) {
        return &m_records.emplace(uuid, std::move(*stored)).first->second;
    }
    if (m_rows.has(uuid)) {
        m_damaged.insert(uuid);
        logWarning(wording({"checkpoint.record_damaged", {{"uuid", uuid}}}));
    }
    return nullptr;
}

std::vector<const Checkpoint*> CheckpointCache::findEach(const CheckpointRows::Uuids& uuids) {
    std::vector<const Checkpoint*> found;
    for (const std::string& uuid : uuids) {
        if (const Checkpoint* checkpoint = find(uuid)) {
            found.push_back(checkpoint);
        }
    }
    return found;
}

const Checkpoint* CheckpointCache::lastSavedBy(TrialId trial) {
    std::optional<std::string>& last = entryOf(trial).lastSaved;
    if (!last) {
        m_rows.walkBack(trial, [&](const std::string& uuid) { return find(last.emplace(uuid)) != nullptr; });
        last = last.value_or("");
    }
    return find(*last);
}

Checkpoint& CheckpointCache::add(const Checkpoint& checkpoint) {
    TrialEntry& entry = entryOf(checkpoint.trial);
    m_damaged.erase(checkpoint.uuid);
    Checkpoint& added = m_records[checkpoint.uuid] = checkpoint;
    if (!added.isOfMedia()) {
        entry.listFor(added).push_back(&added);
    }
    entry.lastSaved.reset();
    return added;
}

void CheckpointCache::save(const Checkpoint& checkpoint) {
    m_rows.save(checkpoint);
    if (const auto entry = m_trials.find(checkpoint.trial); entry != m_trials.end() && checkpoint.isDeleted()) {
        std::erase(entry->second.listFor(checkpoint), &checkpoint);
    }
}

void CheckpointCache::remove(const std::string& uuid) {
    m_rows.remove(uuid);
    m_records.erase(uuid);
    m_damaged.erase(uuid);
}

void CheckpointCache::releaseUnused() {
    std::erase_if(m_trials, [](const auto& entry) { return !entry.second.isInUse; });
    for (auto& [trial, entry] : m_trials) {
        entry.isInUse = false;
    }
    std::erase_if(m_records, [&](const auto& entry) {
        return entry.second.isDeleted() || entry.second.isOfMedia() || !m_trials.contains(entry.second.trial);
    });
}

CheckpointCache::TrialEntry& CheckpointCache::entryOf(TrialId trial) {
    const auto [place, isNew] = m_trials.try_emplace(trial);
    TrialEntry& entry = place->second;
    entry.isInUse = true;
    if (isNew) {
        for (const Checkpoint* checkpoint : findEach(m_rows.storedOf(trial))) {
            // The index lags behind a record that is just being changed.
            if (checkpoint->trial == trial && !checkpoint->isDeleted()) {
                entry.listFor(*checkpoint).push_back(checkpoint);
            }
        }
    }
    return entry;
}

} // namespace thresher
