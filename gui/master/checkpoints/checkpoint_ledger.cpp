#include "gui/master/checkpoints/checkpoint_ledger.h"

#include "common/base/invariant.h"
#include "common/config/experiment_config.h"
#include "common/config/output_areas.h"
#include "common/messages/wording.h"
#include "common/os/files.h"
#include "common/os/log.h"
#include "gui/master/store/store.h"
#include "searcher/engine/checkpoint_scores.h"

#include <algorithm>
#include <ranges>

namespace thresher {
namespace {

using BucketState = Checkpoint::BucketState;

/// A download counts as over when no chunk has been asked for in this long.
constexpr Millis downloadLease = 60'000;

const Checkpoint* lastWhole(const std::vector<const Checkpoint*>& all, bool mustBeResumable) {
    const auto found = std::find_if(all.rbegin(), all.rend(), [&](const Checkpoint* one) {
        return !one->isDamaged() && (one->isResumable || !mustBeResumable);
    });
    return found == all.rend() ? nullptr : *found;
}

wire::DeleteCheckpoint deletionOf(const Checkpoint& checkpoint) {
    return {checkpoint.uuid, checkpoint.sharedFolder, checkpoint.time};
}

/// The checkpoint must have another copy.
void dropCopy(Checkpoint& checkpoint, const std::string& agent) {
    invariant(checkpoint.hasOtherCopy(), "the last copy of a checkpoint is never dropped");
    if (checkpoint.agent == agent && checkpoint.copies.empty()) {
        checkpoint.bucketState = BucketState::OnlyCopy;
    } else if (checkpoint.agent == agent) {
        checkpoint.agent = checkpoint.copies.front();
        std::erase(checkpoint.copies, checkpoint.agent);
    }
    std::erase(checkpoint.copies, agent);
}

} // namespace

CheckpointLedger::CheckpointLedger(Surroundings& surroundings)
    : m_surroundings(surroundings), m_rows(surroundings.store.database()), m_cache(m_rows) {}

void CheckpointLedger::releaseUnused() {
    constexpr Millis interval = 10'000;
    if (const Millis now = m_surroundings.now(); std::abs(now - m_lastRelease) >= interval) {
        m_lastRelease = now;
        m_cache.releaseUnused();
        m_buckets.clear();
    }
}

const Bucket* CheckpointLedger::bucketOf(const Checkpoint& checkpoint) const {
    if (checkpoint.orphanIn) {
        return &*checkpoint.orphanIn;
    }
    if (checkpoint.url.empty()) {
        return nullptr;
    }
    const auto [entry, isNew] = m_buckets.try_emplace(checkpoint.experiment);
    std::optional<Bucket>& bucket = entry->second;
    if (const auto experiment = isNew ? m_surroundings.store.experiment(checkpoint.experiment) : std::nullopt) {
        logIfFails("Reading the bucket of checkpoint " + checkpoint.uuid,
                   [&] { bucket = ExperimentConfig::from(experiment->config).bucket; });
    }
    return bucket ? &*bucket : nullptr;
}

void CheckpointLedger::onBucketResult(const wire::BucketResult& result) {
    Checkpoint* found = m_cache.find(result.uuid);
    if (result.error || found == nullptr) {
        return;
    }
    Checkpoint& checkpoint = *found;
    using Kind = wire::BucketOrder::Kind;
    if (result.kind == Kind::Claim) {
        checkpoint.awaitsClaim = false;
    } else if (result.kind == Kind::Store && !checkpoint.isDeleted() && !checkpoint.isInBucket()) {
        checkpoint.bucketState = BucketState::Copy;
    } else if (result.kind == Kind::Remove && checkpoint.awaitsRemovalFromBucket()) {
        checkpoint.bucketState = BucketState::Absent;
    }
    settleDeletion(checkpoint);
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
    if (const Bucket* bucket = checkpoint.awaitsBucket() ? bucketOf(checkpoint) : nullptr) {
        m_surroundings.send(checkpoint.agent,
                            wire::BucketOrder{.kind = checkpoint.isDeleted() ? Kind::Remove : Kind::Store,
                                              .uuid = checkpoint.uuid,
                                              .bucket = *bucket,
                                              .savedAt = checkpoint.time});
    }
}

void CheckpointLedger::add(const Checkpoint& checkpoint, const std::vector<ManifestEntry>& files) {
    if (checkpoint.outputs) {
        change(checkpoint.outputs->replaces, [](Checkpoint& earlier) { earlier.isReplaced = true; });
    }
    Checkpoint* known = m_cache.find(checkpoint.uuid);
    if (known == nullptr) {
        known = &m_cache.add(checkpoint);
    } else if (known->isRecovered && !known->isDeleted() && !known->isPinned && !known->isRegistered &&
               !known->hasOtherCopy()) {
        // A recovered one may turn up in a journal after all, with its score.
        *known = checkpoint;
    }
    m_rows.saveFiles(checkpoint.uuid, files);
    orderBucketWork(*known);
    save(*known);
}

void CheckpointLedger::score(const Run& run, const Validation& validation, ScoreTrack& track) {
    for (const Checkpoint* changed : scoreCheckpoints(concernedBy(run, validation.step), run, validation, track)) {
        save(*changed);
    }
}

std::vector<Checkpoint*> CheckpointLedger::concernedBy(const Run& run, std::int64_t step) {
    std::vector<Checkpoint*> newestFirst;
    if (lastSaved(run.id.trial) == nullptr) {
        return newestFirst;
    }
    // A deleted checkpoint still stands between a validation and the one before.
    m_rows.walkBack(run.id, [&](const std::string& uuid) {
        Checkpoint* one = m_cache.find(uuid);
        return one != nullptr && newestFirst.emplace_back(one)->steps < step;
    });
    // A script may save earlier weights after later ones.
    const std::set<const Checkpoint*> walked(newestFirst.begin(), newestFirst.end());
    for (const std::string& uuid : m_rows.storedAt(run.id, step)) {
        if (Checkpoint* one = m_cache.find(uuid); one != nullptr && !walked.contains(one)) {
            newestFirst.push_back(one);
        }
    }
    if (Checkpoint* start = m_cache.find(run.checkpoint); start != nullptr && start->trial == run.id.trial) {
        newestFirst.push_back(start);
    }
    std::ranges::reverse(newestFirst);
    return newestFirst;
}

void CheckpointLedger::forgetScores(TrialId trial, bool areVoid) {
    for (const Checkpoint* one : historyOf(trial)) {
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

void CheckpointLedger::stopResumingFrom(const std::string& uuid) {
    change(uuid, [](Checkpoint& checkpoint) { checkpoint.isResumable = false; });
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
        if (!checkpoint.hasOtherCopy()) {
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
    if (const Checkpoint* checkpoint = find(uuid); checkpoint != nullptr && checkpoint->hasOtherCopy()) {
        markDamaged(uuid, agent);
    } else {
        discard(uuid);
    }
}

void CheckpointLedger::markDownloading(const std::string& uuid) {
    m_downloads[uuid] = m_surroundings.now();
}

const Checkpoint& CheckpointLedger::stored(const std::string& uuid) const {
    const Checkpoint* checkpoint = find(uuid);
    if (checkpoint == nullptr && m_rows.has(uuid)) {
        fail("checkpoint.record_damaged", {{"uuid", uuid}});
    }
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

std::vector<const Checkpoint*> CheckpointLedger::of(TrialId trial, std::size_t most) const {
    const auto& all = m_cache.of(trial).checkpoints;
    return {all.end() - static_cast<std::ptrdiff_t>(std::min(most, all.size())), all.end()};
}

std::vector<const Checkpoint*> CheckpointLedger::historyOf(TrialId trial) const {
    std::vector<const Checkpoint*> all = m_cache.findEach(m_rows.allOf(trial));
    std::erase_if(all, [](const Checkpoint* one) { return one->outputs.has_value(); });
    return all;
}

std::vector<ManifestEntry> CheckpointLedger::filesOf(const Checkpoint& checkpoint) const {
    auto files = checkpoint.isDeleted() ? std::vector<ManifestEntry>() : m_rows.files(checkpoint.uuid);
    if (!files) {
        logWarning(wording({"checkpoint.record_damaged", {{"uuid", checkpoint.uuid}}}));
    }
    return std::move(files).value_or(std::vector<ManifestEntry>());
}

const Checkpoint* CheckpointLedger::latest(TrialId trial) const {
    return lastWhole(m_cache.of(trial).checkpoints, false);
}

const Checkpoint* CheckpointLedger::newest(TrialId trial) const {
    return lastWhole(m_cache.of(trial).checkpoints, true);
}

const Checkpoint* CheckpointLedger::lastResumable(TrialId trial) const {
    const Checkpoint* found = nullptr;
    m_rows.walkBack(trial, [&](const std::string& uuid) {
        const Checkpoint* one = find(uuid);
        found = one != nullptr && one->isResumable ? one : nullptr;
        return found != nullptr;
    });
    return found;
}

const CheckpointLedger::Usage& CheckpointLedger::usageOn(const std::string& agent) const {
    const auto [usage, isNew] = m_usage.try_emplace(agent);
    if (!isNew) {
        return usage->second;
    }
    if (const auto [bytes, most] = m_rows.usageOn(agent); bytes > 0) {
        const Json args{{"id", most.experiment}, {"size", sizeText(most.bytes)}};
        usage->second = {bytes, most.isOutputs ? Message{"disk.largest_outputs", args}
                                               : Message{"disk.largest_checkpoints", args}};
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

std::vector<const Checkpoint*> CheckpointLedger::mediaOf(TrialId trial) const {
    std::vector<const Checkpoint*> sets = m_cache.findEach(m_rows.mediaOf(trial));
    std::erase_if(sets, [&](const Checkpoint* set) { return set->trial != trial || !set->isOfMedia(); });
    return sets;
}

void CheckpointLedger::discard(const std::string& uuid) {
    change(uuid, [&](Checkpoint& checkpoint) {
        if (!checkpoint.isDeleted()) {
            if (checkpoint.outputs && !checkpoint.isOfMedia()) {
                transferStoredBytes(checkpoint);
            }
            checkpoint.life = Checkpoint::Life::Deleted;
            std::ranges::copy(checkpoint.holders(), std::inserter(checkpoint.remnants, checkpoint.remnants.end()));
            checkpoint.copies.clear();
            checkpoint.bucketState = checkpoint.url.empty() ? BucketState::Absent : BucketState::AwaitsRemoval;
        }
        // First, since it calls off an upload that would miss its files.
        orderBucketWork(checkpoint);
        for (const std::string& agent : checkpoint.remnants) {
            m_surroundings.send(agent, deletionOf(checkpoint));
        }
    });
}

void CheckpointLedger::transferStoredBytes(const Checkpoint& set) {
    // Only the likeliest is looked at, so that deleting many does not read the files of all for each.
    const Checkpoint* heir = nullptr;
    for (const Checkpoint* other : outputsOf(set.trial)) {
        if (other != &set && other->agent == set.agent && other->bytesOn(set.agent) < other->size()) {
            heir = other;
        }
    }
    constexpr std::int64_t worthLooking = 1'000'000;
    const std::int64_t storedBytes = set.bytesOn(set.agent);
    if (heir == nullptr && storedBytes >= worthLooking) {
        heir = find(m_rows.likelyHeirOf(set));
    }
    if (heir == nullptr) {
        return;
    }
    std::set<std::string> hashes;
    std::ranges::transform(filesOf(set), std::inserter(hashes, hashes.end()), &ManifestEntry::sha256);
    std::int64_t shared = 0;
    for (const ManifestEntry& file : filesOf(*heir)) {
        shared += hashes.erase(file.sha256) > 0 && outputAreaOf(file.path) != nullptr ? file.size : 0;
    }
    change(heir->uuid, [&](Checkpoint& one) {
        one.outputs->storedBytes = std::min(one.size(), one.outputs->storedBytes + std::min(shared, storedBytes));
    });
}

void CheckpointLedger::forget(TrialId trial) {
    m_cache.forget(trial);
    for (const std::string& uuid : m_rows.allOf(trial)) {
        Checkpoint* checkpoint = m_cache.find(uuid);
        // The index has no checksum, and must not cost another trial its checkpoint. Saving mends it.
        if (checkpoint != nullptr && checkpoint->trial != trial) {
            save(*checkpoint);
            continue;
        }
        // Nothing says for sure where the files of a damaged record lie, so they stay.
        if (checkpoint == nullptr || checkpoint->isSettled()) {
            remove(uuid);
            continue;
        }
        checkpoint->trial = {};
        checkpoint->metadata = "{}";
        if (const Bucket* bucket = bucketOf(*checkpoint)) {
            checkpoint->orphanIn = Bucket(*bucket);
        }
        discard(uuid);
    }
}

void CheckpointLedger::onDeleted(const std::string& uuid, const std::string& agent) {
    if (Checkpoint* checkpoint = m_cache.find(uuid)) {
        checkpoint->remnants.erase(agent);
        settleDeletion(*checkpoint);
    }
}

void CheckpointLedger::settleDeletion(const Checkpoint& checkpoint) {
    if (checkpoint.isSettled() && checkpoint.trial == TrialId{}) {
        remove(std::string(checkpoint.uuid));
    } else {
        save(checkpoint);
    }
}

void CheckpointLedger::onConnected(const std::string& agent) {
    for (const Checkpoint* checkpoint : m_cache.findEach(m_rows.awaiting(agent))) {
        if (checkpoint->agent == agent) {
            orderBucketWork(*checkpoint);
        }
        if (checkpoint->agent == agent && checkpoint->awaitsClaim) {
            orderClaim(*checkpoint);
        }
        if (checkpoint->isToLeaveAgents() && checkpoint->remnants.contains(agent)) {
            m_surroundings.send(agent, deletionOf(*checkpoint));
        }
    }
}

void CheckpointLedger::noteClaimsOf(const std::string& agent) {
    std::set<std::string> stores{""};
    for (const Checkpoint* checkpoint : m_cache.findEach(m_rows.concerning(agent))) {
        if (checkpoint->agent == agent && !checkpoint->isDeleted() && stores.insert(storeOf(*checkpoint)).second) {
            change(checkpoint->uuid, [](Checkpoint& one) { one.awaitsClaim = true; });
        }
    }
}

std::string CheckpointLedger::storeOf(const Checkpoint& checkpoint) const {
    const Bucket* bucket = bucketOf(checkpoint);
    return bucket != nullptr ? bucket->url() : checkpoint.sharedFolder;
}

void CheckpointLedger::orderClaim(const Checkpoint& checkpoint) {
    if (const Bucket* bucket = bucketOf(checkpoint)) {
        m_surroundings.send(checkpoint.agent,
                            wire::BucketOrder{wire::BucketOrder::Kind::Claim, checkpoint.uuid, *bucket});
    } else if (!checkpoint.sharedFolder.empty()) {
        m_surroundings.send(checkpoint.agent, wire::ClaimShare{checkpoint.uuid, checkpoint.sharedFolder});
    }
}

void CheckpointLedger::onAgentRemoved(const std::string& agent, const std::string& heir) {
    const std::int64_t epoch = m_surroundings.store.epoch();
    std::set<std::string> claimed{""};
    for (const std::string& uuid : m_rows.concerning(agent)) {
        Checkpoint* found = m_cache.find(uuid);
        if (found == nullptr) {
            m_rows.removePlace(uuid, agent);
            continue;
        }
        Checkpoint& checkpoint = *found;
        // The agent may never have connected in this epoch, which began at the time of its number.
        const bool needsClaim = checkpoint.agent == agent && checkpoint.time <= epoch;
        if (checkpoint.hasOtherCopy()) {
            dropCopy(checkpoint, agent);
        }
        const bool outlivesAgent =
            !checkpoint.sharedFolder.empty() || checkpoint.isInBucket() || checkpoint.awaitsRemovalFromBucket();
        if (checkpoint.agent == agent && outlivesAgent) {
            checkpoint.agent = heir;
        } else if (checkpoint.agent == agent && !checkpoint.isDeleted()) {
            checkpoint.life = Checkpoint::Life::GivenUp;
        }
        if (needsClaim && !checkpoint.isDeleted() && claimed.insert(storeOf(checkpoint)).second) {
            checkpoint.awaitsClaim = true;
        }
        if (checkpoint.awaitsClaim) {
            orderClaim(checkpoint);
        }
        orderBucketWork(checkpoint);
        onDeleted(uuid, agent);
    }
}

void CheckpointLedger::change(const std::string& uuid, const std::function<void(Checkpoint&)>& edit) {
    if (Checkpoint* checkpoint = m_cache.find(uuid)) {
        edit(*checkpoint);
        save(*checkpoint);
    }
}

void CheckpointLedger::save(const Checkpoint& checkpoint) {
    m_usage.clear();
    m_cache.save(checkpoint);
}

void CheckpointLedger::remove(const std::string& uuid) {
    m_usage.clear();
    m_cache.remove(uuid);
}

} // namespace thresher
