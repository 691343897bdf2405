#include "gui/master/fleet/transfers.h"

#include "gui/master/store/record_views.h"

namespace thresher {
namespace {

constexpr Millis retryAfter = 30'000;

} // namespace

void Transfers::setGoals(std::set<Goal> goals) {
    for (const auto& [goal, downloads] : std::map(m_awaitedFetches)) {
        if (const Message gone = errorOf([&] { std::ignore = m_checkpoints.stored(goal.first); })) {
            resumeDownloads(goal, gone);
        } else {
            m_checkpoints.markDownloading(goal.first);
            goals.insert(goal);
        }
    }
    std::erase_if(m_failures,
                  [&](const auto& entry) { return m_surroundings.now() - entry.second.second > retryAfter; });
    std::erase_if(m_copies, [&](const auto& entry) { return !goals.contains(entry.second.goal); });
    for (const Goal& goal : goals) {
        if (std::ranges::none_of(m_copies, [&](const auto& entry) { return entry.second.goal == goal; })) {
            begin(goal);
        }
    }
}

void Transfers::begin(const Goal& goal) {
    const Checkpoint& checkpoint = m_checkpoints.stored(goal.first);
    std::vector<ManifestEntry> files = m_checkpoints.filesOf(checkpoint);
    const Bucket* bucket = checkpoint.isInBucket() ? m_checkpoints.bucketOf(checkpoint) : nullptr;
    if ((files.empty() && checkpoint.size() > 0) || (bucket == nullptr && checkpoint.isOnlyInBucket())) {
        const Message damage{"checkpoint.record_damaged", {{"uuid", goal.first}}};
        m_failures[goal] = {damage, m_surroundings.now()};
        resumeDownloads(goal, damage);
        return;
    }
    Copy& copy = m_copies[++m_lastTicket] = {goal, sourceOf(checkpoint), m_surroundings.now()};
    copy.files = std::move(files);
    m_checkpoints.addRemnant(goal.first, goal.second);
    // The agents of one provider share a disk, which is nearer than any bucket.
    const std::string provider = m_fleet.agent(goal.second).provider();
    const bool isNextDoor =
        !copy.source.empty() && !provider.empty() && m_fleet.agent(copy.source).provider() == provider;
    copy.isFetch =
        bucket != nullptr && !isNextDoor && (copy.source.empty() || m_surroundings.now() >= m_bucketsAvoidedUntil);
    if (copy.isFetch) {
        copy.source.clear();
        m_surroundings.send(goal.second, wire::BucketOrder{wire::BucketOrder::Kind::Fetch, goal.first, *bucket,
                                                           m_lastTicket, copy.files});
    } else {
        offer(m_lastTicket);
    }
}

std::string Transfers::fetcherFor(const Checkpoint& checkpoint) const {
    std::string found;
    for (const auto& [name, agent] : m_fleet.agents()) {
        const bool isAble = agent.isConnected && agent.runsTrials();
        // The uploader is known to have the credentials. Next best is the local agent, which spares the files a detour.
        const auto rank = [&](const std::string& one) {
            return std::tuple(m_awaitedFetches.contains({checkpoint.uuid, one}),
                              !m_failures.contains({checkpoint.uuid, one}), one == checkpoint.agent,
                              one == localAgentName);
        };
        if (isAble && (found.empty() || rank(name) > rank(found))) {
            found = name;
        }
    }
    return found;
}

void Transfers::resumeDownloads(const Goal& goal, const Message& error) {
    const auto downloads = m_awaitedFetches.extract(goal);
    for (const auto& [caller, request] : downloads ? downloads.mapped() : decltype(m_awaitedFetches)::mapped_type()) {
        if (const Message problem = error ? error : errorOf([&] { forward(caller, request); })) {
            m_surroundings.reply(caller, api::Error{problem});
        }
    }
}

void Transfers::receive(const wire::BucketResult& result) {
    const auto found = m_copies.find(result.ticket);
    if (found == m_copies.end() || !found->second.isFetch || found->second.goal.first != result.uuid) {
        return;
    }
    const Goal goal = m_copies.extract(found).mapped().goal;
    if (!result.error) {
        m_checkpoints.addCopy(goal.first, goal.second);
    } else if (const Checkpoint* checkpoint = m_checkpoints.find(goal.first)) {
        m_bucketsAvoidedUntil = m_surroundings.now() + retryAfter;
        if (result.fault == FileFault::Damaged) {
            m_checkpoints.markDamagedInBucket(goal.first);
        }
        if (sourceOf(*checkpoint).empty()) {
            m_failures[goal] = {result.error, m_surroundings.now()};
        }
    }
    resumeDownloads(goal, result.error);
}

Message Transfers::obstacleTo(const Goal& goal) const {
    const Checkpoint* checkpoint = m_checkpoints.find(goal.first);
    if (checkpoint == nullptr || checkpoint->isDeleted()) {
        return {"checkpoint.deleted", {{"uuid", goal.first}}};
    }
    if (checkpoint->isOn(goal.second)) {
        return {};
    }
    if (const auto failure = m_failures.find(goal); failure != m_failures.end()) {
        return {"transfer.failed", {{"agent", goal.second}, {"cause", failure->second.first}}};
    }
    if (checkpoint->isDamaged()) {
        return {"checkpoint.not_whole", {{"uuid", goal.first}}};
    }
    if (const Message offline = errorOf([&] { m_fleet.requireConnected(goal.second); })) {
        return offline;
    }
    // In `shared_fs`, the target may see the checkpoint without anybody's help.
    const bool isOutOfReach =
        sourceOf(*checkpoint).empty() && checkpoint->sharedFolder.empty() && !checkpoint->isInBucket();
    return isOutOfReach ? Message{"agent.offline", {{"agent", checkpoint->agent}}} : Message{};
}

double Transfers::progressOf(const Goal& goal) const {
    const auto copy = std::ranges::find(m_copies, goal, [](const auto& entry) { return entry.second.goal; });
    const auto size = static_cast<double>(std::max<std::int64_t>(1, m_checkpoints.stored(goal.first).size()));
    return copy == m_copies.end() ? 0 : static_cast<double>(copy->second.held) / size;
}

double Transfers::secondsToCopy(const Checkpoint& checkpoint) const {
    return checkpoint.sharedFolder.empty() ? static_cast<double>(checkpoint.size()) / m_bytesPerSecond : 0;
}

void Transfers::forward(const Caller& caller, const api::ReadCheckpoint& request) {
    const Checkpoint& checkpoint = m_checkpoints.stored(request.uuid);
    const std::string source = sourceOf(checkpoint);
    if (const std::string fetcher = source.empty() && checkpoint.isInBucket() ? fetcherFor(checkpoint) : "";
        !fetcher.empty()) {
        m_awaitedFetches[{request.uuid, fetcher}].emplace_back(caller, request);
        return;
    }
    if (source.empty()) {
        fail("agent.offline", {{"agent", checkpoint.agent}});
    }
    m_checkpoints.markDownloading(request.uuid);
    m_relays[++m_lastTicket] = {source, {caller}};
    m_surroundings.send(source, wire::ReadCheckpoint{m_lastTicket, request.uuid, request.path, request.offset,
                                                     request.size, checkpoint.sharedFolder});
}

void Transfers::forward(const Caller& caller, const api::VerifyCheckpoint& request) {
    const Checkpoint& checkpoint = m_checkpoints.stored(request.uuid);
    const std::string source = sourceOf(checkpoint);
    if (source.empty() || checkpoint.isDamaged()) {
        m_surroundings.reply(caller, viewOf(checkpoint));
        return;
    }
    m_relays[++m_lastTicket] = {source, {caller}, request.uuid};
    m_surroundings.send(source, wire::VerifyCheckpoint{m_lastTicket, request.uuid, m_checkpoints.filesOf(checkpoint),
                                                       checkpoint.sharedFolder});
}

void Transfers::receive(const wire::CheckpointVerified& verified) {
    const auto relay = m_relays.find(verified.ticket);
    // An agent may still answer what an earlier master has asked, whose tickets began at 1 too.
    if (relay == m_relays.end() || relay->second.verified != verified.uuid) {
        return;
    }
    const Relay asked = std::move(m_relays.extract(relay).mapped());
    if (isFaultOfCheckpoint(verified.fault)) {
        m_checkpoints.markDamaged(verified.uuid, asked.agent);
    }
    api::Reply reply = api::Error{verified.error};
    if (const Message gone = errorOf([&] { std::ignore = m_checkpoints.stored(verified.uuid); })) {
        reply = api::Error{gone};
    } else if (!verified.error || isFaultOfCheckpoint(verified.fault)) {
        reply = viewOf(m_checkpoints.stored(verified.uuid));
    }
    m_surroundings.reply(asked.callers.front(), std::move(reply));
}

void Transfers::forward(const Caller& caller, const api::OfferTrainer& request) {
    m_fleet.requireConnected(request.name);
    const std::int64_t ticket = m_uploads.try_emplace(caller.client, ++m_lastTicket).first->second;
    m_relays[ticket] = {request.name, {caller}};
    m_surroundings.send(request.name, wire::OfferFiles{.ticket = ticket,
                                                       .uuid = request.uuid,
                                                       .files = request.files,
                                                       .isTrainer = true,
                                                       .isRclone = request.isRclone,
                                                       .isUv = request.isUv});
}

void Transfers::forward(const Caller& caller, const api::WriteTrainer& request) {
    const auto upload = m_uploads.find(caller.client);
    const auto relay = upload == m_uploads.end() ? m_relays.end() : m_relays.find(upload->second);
    if (relay == m_relays.end()) {
        fail("transfer.ended");
    }
    relay->second.callers.push_back(caller);
    m_surroundings.send(relay->second.agent, wire::WriteFiles{relay->first, request.bytes});
}

void Transfers::receive(const wire::CheckpointChunk& chunk) {
    if (const auto relay = m_relays.extract(chunk.ticket)) {
        m_surroundings.reply(relay.mapped().callers.front(),
                             chunk.error ? api::Reply(api::Error{chunk.error}) : api::FileChunk{chunk.bytes});
    }
    const auto found = m_copies.find(chunk.ticket);
    if (found == m_copies.end()) {
        return;
    }
    Copy& copy = found->second;
    const std::int64_t size = copy.asked.front();
    copy.asked.pop_front();
    if (chunk.error) {
        abandon(chunk.ticket, chunk.fault, chunk.error);
    } else if (std::ssize(chunk.bytes) < size) {
        abandon(chunk.ticket, FileFault::Damaged, {});
    } else {
        m_surroundings.send(copy.goal.second,
                            wire::WriteFiles{chunk.ticket, Bytes(chunk.bytes.view().substr(0, size))});
    }
}

void Transfers::receive(const wire::FilesHeld& held) {
    using State = wire::FilesHeld::State;
    if (const auto relay = m_relays.find(held.ticket); relay != m_relays.end() && !relay->second.callers.empty()) {
        m_surroundings.reply(relay->second.callers.front(), held.error ? api::Reply(api::Error{held.error}) : held);
        relay->second.callers.pop_front();
    }
    const auto found = m_copies.find(held.ticket);
    if (found == m_copies.end() || m_checkpoints.find(found->second.goal.first) == nullptr) {
        return;
    }
    Copy& copy = found->second;
    const Checkpoint& checkpoint = *m_checkpoints.find(copy.goal.first);
    if (held.error) {
        abandon(held.ticket, held.fault, held.error);
    } else if (held.state == State::Checking) {
        offer(held.ticket);
    } else if (held.state == State::Complete) {
        // A short copy would measure the round trips, not the link.
        if (const Millis took = m_surroundings.now() - copy.began; took >= 1000 && copy.firstHeld) {
            m_bytesPerSecond =
                std::max(1e3, static_cast<double>(held.bytes - *copy.firstHeld) * 1000 / static_cast<double>(took));
        }
        m_checkpoints.addCopy(copy.goal.first, copy.goal.second);
        m_copies.erase(found);
    } else if (copy.source.empty()) {
        abandon(held.ticket, FileFault::Other, {"agent.offline", {{"agent", checkpoint.agent}}});
    } else {
        if (copy.firstHeld) {
            copy.pacer.onArrived(m_surroundings.now());
        } else {
            copy.firstHeld = held.bytes;
            copy.next.advance(copy.files, held.bytes);
        }
        copy.held = held.bytes;
        askForMore(held.ticket);
    }
}

void Transfers::onDisconnected(const std::string& agent) {
    for (const auto& [goal, downloads] : std::map(m_awaitedFetches)) {
        if (goal.second == agent) {
            resumeDownloads(goal, {"agent.offline", {{"agent", agent}}});
        }
    }
    std::erase_if(m_copies,
                  [&](const auto& entry) { return entry.second.source == agent || entry.second.goal.second == agent; });
    std::erase_if(m_relays, [&](const auto& entry) {
        for (const Caller& caller : entry.second.agent == agent ? entry.second.callers : std::deque<Caller>()) {
            m_surroundings.reply(caller, api::Error{{"agent.offline", {{"agent", agent}}}});
        }
        return entry.second.agent == agent;
    });
}

std::string Transfers::sourceOf(const Checkpoint& checkpoint) const {
    const auto holders = checkpoint.holders();
    const auto found =
        std::ranges::find_if(holders, [&](const std::string& name) { return m_fleet.isConnected(name); });
    return found == holders.end() ? "" : *found;
}

void Transfers::offer(std::int64_t ticket) {
    const auto& [uuid, target] = m_copies.at(ticket).goal;
    const Checkpoint& checkpoint = *m_checkpoints.find(uuid);
    m_surroundings.send(target, wire::OfferFiles{ticket, uuid, m_copies.at(ticket).files, checkpoint.sharedFolder});
}

void Transfers::askForMore(std::int64_t ticket) {
    Copy& copy = m_copies.at(ticket);
    const Checkpoint& checkpoint = *m_checkpoints.find(copy.goal.first);
    while (copy.next.file < copy.files.size() && copy.pacer.allowance() > 0) {
        const ManifestEntry& file = copy.files[copy.next.file];
        const std::int64_t size = std::min(copy.pacer.allowance(), file.size - copy.next.offset);
        m_surroundings.send(copy.source, wire::ReadCheckpoint{ticket, checkpoint.uuid, file.path, copy.next.offset,
                                                              size, checkpoint.sharedFolder});
        copy.asked.push_back(size);
        copy.pacer.onSent(size, m_surroundings.now());
        copy.next.advance(copy.files, size);
    }
}

void Transfers::abandon(std::int64_t ticket, FileFault fault, const Message& error) {
    const Copy copy = std::move(m_copies.extract(ticket).mapped());
    if (fault == FileFault::Damaged) {
        m_checkpoints.markDamaged(copy.goal.first, copy.source);
    } else if (fault != FileFault::Stale) {
        m_failures[copy.goal] = {error, m_surroundings.now()};
    }
}

} // namespace thresher
