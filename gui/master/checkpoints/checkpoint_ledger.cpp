#include "gui/master/checkpoints/checkpoint_ledger.h"

#include "common/base/invariant.h"
#include "common/config/output_areas.h"
#include "common/os/files.h"
#include "gui/master/store/store.h"
#include "searcher/engine/checkpoint_scores.h"

#include <algorithm>

namespace thresher {
namespace {

using BucketState = Checkpoint::BucketState;

/// A download counts as over when no chunk has been asked for in this long.
constexpr Millis downloadLease = 60'000;

bool hasOtherCopy(const Checkpoint& checkpoint) {
    return !checkpoint.copies.empty() || checkpoint.isInBucket();
}

const Checkpoint* lastWhole(const std::vector<const Checkpoint*>& all, bool mustBeResumable) {
    const auto found = std::find_if(all.rbegin(), all.rend(), [&](const Checkpoint* one) {
        return !one->isDeleted() && !one->isDamaged() && (one->isResumable || !mustBeResumable);
    });
    return found == all.rend() ? nullptr : *found;
}

/// The checkpoint must have another copy.
void dropCopy(Checkpoint& checkpoint, const std::string& agent) {
    invariant(hasOtherCopy(checkpoint), "the last copy of a checkpoint is never dropped");
    if (checkpoint.agent == agent && checkpoint.copies.empty()) {
        checkpoint.bucketState = BucketState::OnlyCopy;
    } else if (checkpoint.agent == agent) {
        checkpoint.agent = checkpoint.copies.front();
        std::erase(checkpoint.copies, checkpoint.agent);
    }
    std::erase(checkpoint.copies, agent);
}

} // namespace

CheckpointLedger::CheckpointLedger(Surroundings& surroundings) : m_surroundings(surroundings) {
    for (const Checkpoint& checkpoint : surroundings.store.checkpoints()) {
        index(checkpoint);
    }
}

const Bucket* CheckpointLedger::bucketOf(const Checkpoint& checkpoint) const {
    if (checkpoint.orphanIn) {
        return &*checkpoint.orphanIn;
    }
    const auto found = m_buckets.find(checkpoint.experiment);
    return found == m_buckets.end() ? nullptr : &found->second;
}

void CheckpointLedger::onBucketResult(const wire::BucketResult& result) {
    if (result.error || !m_checkpoints.contains(result.uuid)) {
        return;
    }
    Checkpoint& checkpoint = m_checkpoints.at(result.uuid);
    const bool isUpload = result.kind == wire::BucketOrder::Kind::Store;
    if (isUpload && !checkpoint.isDeleted() && !checkpoint.isInBucket()) {
        checkpoint.bucketState = BucketState::Copy;
    } else if (!isUpload && checkpoint.awaitsRemovalFromBucket()) {
        checkpoint.bucketState = BucketState::Absent;
    }
    settleDeletion(result.uuid);
}

void CheckpointLedger::markDamagedInBucket(const std::string& uuid) {
    change(uuid, [&](Checkpoint& checkpoint) {
        if (checkpoint.isOnlyInBucket()) {
            // With nothing else left, the bucket's copy stays for a later download to try again.
            checkpoint.condition = Checkpoint::Condition::Damaged;
        } else if (checkpoint.isInBucket()) {
            checkpoint.bucketState = BucketState::Absent;
        }
        orderBucketWork(checkpoint);
    });
}

void CheckpointLedger::dropCopies(const std::string& uuid) {
    change(uuid, [&](Checkpoint& checkpoint) {
        std::ranges::copy(checkpoint.holders(), std::inserter(checkpoint.remnants, checkpoint.remnants.end()));
        checkpoint.copies.clear();
        checkpoint.bucketState = BucketState::OnlyCopy;
        for (const std::string& agent : checkpoint.remnants) {
            m_surroundings.send(agent, wire::DeleteCheckpoint{uuid});
        }
    });
}

void CheckpointLedger::orderBucketWork(const Checkpoint& checkpoint) {
    using Kind = wire::BucketOrder::Kind;
    const bool isOutstanding = checkpoint.isDeleted() ? checkpoint.awaitsRemovalFromBucket() : !checkpoint.isInBucket();
    if (const Bucket* bucket = bucketOf(checkpoint); bucket != nullptr && isOutstanding && !checkpoint.url.empty()) {
        m_surroundings.send(checkpoint.agent, wire::BucketOrder{checkpoint.isDeleted() ? Kind::Remove : Kind::Store,
                                                                checkpoint.uuid, *bucket});
    }
}

void CheckpointLedger::add(Checkpoint checkpoint) {
    if (checkpoint.outputs) {
        if (find(checkpoint.uuid) == nullptr || !find(checkpoint.uuid)->isDeleted()) {
            m_surroundings.store.saveOutputFiles(checkpoint.uuid, checkpoint.files);
        }
        checkpoint.files.clear();
        change(checkpoint.outputs->replaces, [](Checkpoint& earlier) { earlier.isReplaced = true; });
    } else if (const Bucket* bucket = bucketOf(checkpoint)) {
        checkpoint.url = bucket->url() + checkpoint.uuid;
    }
    index(checkpoint);
    // A recovered one may turn up in a journal after all, with its score.
    change(checkpoint.uuid, [&](Checkpoint& known) {
        if (known.isRecovered && !known.isDeleted() && !known.isPinned && !known.isRegistered && !hasOtherCopy(known)) {
            known = checkpoint;
        }
        orderBucketWork(known);
    });
}

void CheckpointLedger::score(const Run& run, const Validation& validation, ScoreTrack& track) {
    std::vector<Checkpoint*> ofTrial;
    for (const std::string& uuid : m_byTrial[run.id.trial]) {
        ofTrial.push_back(&m_checkpoints.at(uuid));
    }
    for (const Checkpoint* changed : scoreCheckpoints(std::move(ofTrial), run, validation, track)) {
        m_surroundings.store.save(*changed);
    }
}

void CheckpointLedger::forgetScores(TrialId trial, bool areVoid) {
    for (const Checkpoint* one : of(trial)) {
        change(one->uuid, [&](Checkpoint& checkpoint) {
            checkpoint.score.reset();
            checkpoint.nearby.reset();
            checkpoint.mayBeScored = checkpoint.mayBeScored && !areVoid;
            checkpoint.isResumable = checkpoint.isResumable && !areVoid;
        });
    }
}

void CheckpointLedger::setStep(const std::string& uuid, std::int64_t steps, std::optional<double> score) {
    change(uuid, [&](Checkpoint& checkpoint) {
        Json metadata = Json::parse(checkpoint.metadata);
        metadata["steps_completed"] = checkpoint.steps = steps;
        checkpoint.metadata = toStrictJson(metadata);
        checkpoint.mayBeScored = true;
        checkpoint.score = score;
    });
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
        if (!checkpoint.isDeleted() && !checkpoint.isOn(agent)) {
            if (checkpoint.isOnlyInBucket()) {
                checkpoint.agent = agent;
                checkpoint.bucketState = BucketState::Copy;
                checkpoint.condition = Checkpoint::Condition::Whole;
            } else {
                checkpoint.copies.push_back(agent);
            }
            checkpoint.remnants.erase(agent);
        }
    });
}

void CheckpointLedger::markDamaged(const std::string& uuid, const std::string& agent) {
    change(uuid, [&](Checkpoint& checkpoint) {
        if (checkpoint.isDeleted() || !checkpoint.isOn(agent)) {
            return;
        }
        if (!hasOtherCopy(checkpoint)) {
            checkpoint.condition = Checkpoint::Condition::Damaged;
            return;
        }
        checkpoint.condition = Checkpoint::Condition::Whole;
        dropCopy(checkpoint, agent);
        // The damaged files stay until the checkpoint goes, or a new copy replaces them: in `shared_fs` they are the
        // other holders' too.
        checkpoint.remnants.insert(agent);
        orderBucketWork(checkpoint);
    });
}

void CheckpointLedger::markMissing(const std::string& uuid, const std::string& agent) {
    // The checkpoint may have been uploaded since the backup was taken. A fetch will tell.
    change(uuid, [](Checkpoint& checkpoint) {
        if (!checkpoint.url.empty() && checkpoint.bucketState == BucketState::Absent) {
            checkpoint.bucketState = BucketState::Copy;
        }
    });
    if (hasOtherCopy(*find(uuid))) {
        markDamaged(uuid, agent);
    } else {
        discard(uuid);
    }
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
    if (checkpoint->life == Checkpoint::Life::GivenUp) {
        refuse("checkpoint.given_up", {{"uuid", uuid}, {"agent", checkpoint->agent}});
    }
    if (checkpoint->isDeleted()) {
        refuse("checkpoint.deleted", {{"uuid", uuid}});
    }
    return *checkpoint;
}

std::vector<const Checkpoint*> CheckpointLedger::of(TrialId trial) const {
    return listed(m_byTrial, trial);
}

std::vector<const Checkpoint*> CheckpointLedger::outputsOf(TrialId trial) const {
    return listed(m_outputsByTrial, trial);
}

std::vector<ManifestEntry> CheckpointLedger::filesOf(const Checkpoint& checkpoint) const {
    return checkpoint.outputs ? m_surroundings.store.outputFiles(checkpoint.uuid) : checkpoint.files;
}

std::vector<const Checkpoint*> CheckpointLedger::listed(const ByTrial& index, TrialId trial) const {
    std::vector<const Checkpoint*> checkpoints;
    if (const auto found = index.find(trial); found != index.end()) {
        for (const std::string& uuid : found->second) {
            checkpoints.push_back(find(uuid));
        }
    }
    return checkpoints;
}

const Checkpoint* CheckpointLedger::latest(TrialId trial) const {
    return lastWhole(of(trial), false);
}

const Checkpoint* CheckpointLedger::newest(TrialId trial) const {
    return lastWhole(of(trial), true);
}

std::vector<const Checkpoint*> CheckpointLedger::onlyOn(const std::string& agent) const {
    std::vector<const Checkpoint*> only;
    for (const auto& [uuid, checkpoint] : m_checkpoints) {
        if (checkpoint.agent == agent && !hasOtherCopy(checkpoint) && !checkpoint.isDeleted()) {
            only.push_back(&checkpoint);
        }
    }
    return only;
}

std::vector<std::string> CheckpointLedger::storedOn(const std::string& agent) const {
    std::vector<std::string> uuids;
    for (const auto& [uuid, checkpoint] : m_checkpoints) {
        if (!checkpoint.isDeleted() && checkpoint.sharedFolder.empty() && checkpoint.isOn(agent)) {
            uuids.push_back(uuid);
        }
    }
    return uuids;
}

const CheckpointLedger::Usage& CheckpointLedger::usageOn(const std::string& agent) const {
    const auto [usage, isNew] = m_usage.try_emplace(agent);
    if (!isNew) {
        return usage->second;
    }
    std::map<std::pair<ExperimentId, bool>, std::int64_t> parts;
    for (const std::string& uuid : storedOn(agent)) {
        const Checkpoint& one = *find(uuid);
        parts[{one.experiment, one.outputs.has_value()}] += one.bytesOn(agent);
        usage->second.bytes += one.bytesOn(agent);
    }
    if (const auto most = std::ranges::max_element(parts, {}, [](const auto& part) { return part.second; });
        most != parts.end()) {
        const Json args{{"id", most->first.first}, {"size", sizeText(most->second)}};
        usage->second.largest =
            most->first.second ? Message{"disk.largest_outputs", args} : Message{"disk.largest_checkpoints", args};
    }
    return usage->second;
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
        if (!checkpoint.isDeleted()) {
            checkpoint.life = Checkpoint::Life::Deleted;
            if (checkpoint.outputs) {
                transferStoredBytes(checkpoint);
                m_surroundings.store.saveOutputFiles(uuid, {});
            }
            std::ranges::copy(checkpoint.holders(), std::inserter(checkpoint.remnants, checkpoint.remnants.end()));
            checkpoint.copies.clear();
            checkpoint.bucketState = checkpoint.url.empty() ? BucketState::Absent : BucketState::AwaitsRemoval;
        }
        // First, since it calls off an upload that would miss its files.
        orderBucketWork(checkpoint);
        for (const std::string& agent : checkpoint.remnants) {
            m_surroundings.send(agent, wire::DeleteCheckpoint{uuid, checkpoint.sharedFolder});
        }
    });
}

void CheckpointLedger::transferStoredBytes(const Checkpoint& set) {
    const auto canInherit = [&](const Checkpoint* other) {
        return other->outputs && !other->isDeleted() && other->agent == set.agent &&
               other->outputs->storedBytes < other->size();
    };
    // Only the likeliest is looked at, so that deleting many does not read the files of all for each.
    std::vector<const Checkpoint*> heirs = outputsOf(set.trial);
    std::erase_if(heirs, std::not_fn(canInherit));
    constexpr std::int64_t worthLooking = 1'000'000;
    if (heirs.empty() && set.outputs->storedBytes >= worthLooking) {
        for (const auto& [uuid, other] : m_checkpoints) {
            if (canInherit(&other)) {
                heirs.push_back(&other);
            }
        }
    }
    if (heirs.empty()) {
        return;
    }
    const Checkpoint& heir = **std::ranges::max_element(
        heirs, {}, [&](const Checkpoint* one) { return std::pair(one->experiment == set.experiment, one->time); });
    std::set<std::string> hashes;
    std::ranges::transform(filesOf(set), std::inserter(hashes, hashes.end()), &ManifestEntry::sha256);
    std::int64_t shared = 0;
    for (const ManifestEntry& file : filesOf(heir)) {
        shared += hashes.erase(file.sha256) > 0 && outputAreaOf(file.path) != nullptr ? file.size : 0;
    }
    change(heir.uuid, [&](Checkpoint& one) {
        one.outputs->storedBytes =
            std::min(one.size(), one.outputs->storedBytes + std::min(shared, set.outputs->storedBytes));
    });
}

void CheckpointLedger::forget(TrialId trial) {
    std::vector<std::string> uuids = m_byTrial[trial];
    std::ranges::copy(m_outputsByTrial[trial], std::back_inserter(uuids));
    m_outputsByTrial.erase(trial);
    for (const std::string& uuid : uuids) {
        Checkpoint& checkpoint = m_checkpoints.at(uuid);
        checkpoint.trial = {};
        if (const Bucket* bucket = bucketOf(checkpoint); bucket != nullptr && !checkpoint.outputs) {
            checkpoint.orphanIn = Bucket(*bucket);
        }
        if (checkpoint.isGone()) {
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
    if (agent.empty() && !checkpoint.isDeleted()) {
        checkpoint.life = Checkpoint::Life::Deleted;
    }
    settleDeletion(uuid);
}

void CheckpointLedger::settleDeletion(const std::string& uuid) {
    const auto found = m_checkpoints.find(uuid);
    Checkpoint& checkpoint = found->second;
    if (checkpoint.isGone() && checkpoint.trial == TrialId{}) {
        m_surroundings.store.remove(checkpoint);
        m_surroundings.store.saveOutputFiles(uuid, {});
        m_checkpoints.erase(found);
    } else {
        save(checkpoint);
    }
}

void CheckpointLedger::onConnected(const std::string& agent) {
    for (const auto& [uuid, checkpoint] : m_checkpoints) {
        if (checkpoint.agent == agent) {
            orderBucketWork(checkpoint);
        }
        if ((checkpoint.isDeleted() || checkpoint.isOnlyInBucket()) && checkpoint.remnants.contains(agent)) {
            m_surroundings.send(agent, wire::DeleteCheckpoint{uuid, checkpoint.sharedFolder});
        }
    }
}

void CheckpointLedger::onAgentRemoved(const std::string& agent, const std::string& heir) {
    std::vector<std::string> concerned;
    for (const auto& [uuid, checkpoint] : m_checkpoints) {
        const bool tendsBucketCopy =
            checkpoint.agent == agent && (checkpoint.isInBucket() || checkpoint.awaitsRemovalFromBucket());
        if ((checkpoint.isOn(agent) && !checkpoint.isDeleted()) || checkpoint.remnants.contains(agent) ||
            tendsBucketCopy) {
            concerned.push_back(uuid);
        }
    }
    for (const std::string& uuid : concerned) {
        Checkpoint& checkpoint = m_checkpoints.at(uuid);
        if (hasOtherCopy(checkpoint)) {
            dropCopy(checkpoint, agent);
        }
        const bool outlivesAgent =
            !checkpoint.sharedFolder.empty() || checkpoint.isInBucket() || checkpoint.awaitsRemovalFromBucket();
        if (checkpoint.agent == agent && outlivesAgent) {
            checkpoint.agent = heir;
        } else if (checkpoint.agent == agent && !checkpoint.isDeleted()) {
            checkpoint.life = Checkpoint::Life::GivenUp;
        }
        orderBucketWork(checkpoint);
        onDeleted(uuid, agent);
    }
}

void CheckpointLedger::change(const std::string& uuid, const std::function<void(Checkpoint&)>& edit) {
    if (const auto found = m_checkpoints.find(uuid); found != m_checkpoints.end()) {
        edit(found->second);
        save(found->second);
    }
}

void CheckpointLedger::save(const Checkpoint& checkpoint) {
    m_usage.clear();
    m_surroundings.store.save(checkpoint);
}

void CheckpointLedger::index(const Checkpoint& checkpoint) {
    if (m_checkpoints.emplace(checkpoint.uuid, checkpoint).second && checkpoint.trial != TrialId{}) {
        (checkpoint.outputs ? m_outputsByTrial : m_byTrial)[checkpoint.trial].push_back(checkpoint.uuid);
    }
}

} // namespace thresher
