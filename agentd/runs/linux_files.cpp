#include "agentd/runs/linux_files.h"

#include "common/os/log.h"

namespace thresher {

LinuxFiles::LinuxFiles(const fs::path& state, const OwnerStorage& ownership, const LinuxHost& host, LookSchedule& looks)
    : m_ownership(ownership), m_host(host), m_looks(looks), m_boards(state / "tensorboard"),
      m_snapshots(state / "snapshots"), m_shelf(checkpointsIn(state), host.setup().currentTrainer(),
                                                host.setup().currentRclone(), host.setup().currentUv()),
      m_buckets(m_shelf.root(), host.setup().currentRclone() / "bin/rclone") {
    fs::create_directories(m_shelf.root());
}

std::vector<LinuxFiles::Unpacked> LinuxFiles::takeUnpacked() {
    constexpr Millis pause = 5000;
    std::vector<Unpacked> finished = m_unpacker.takeResults();
    for (const auto& [snapshot, error] : finished) {
        m_unpacking.erase(snapshot);
        if (error) {
            m_nextUnpacking[snapshot] = steadyClock() + pause;
        }
    }
    return finished;
}

void LinuxFiles::watchWith(Poller& poller) const {
    m_buckets.watchWith(poller);
    m_claims.watchWith(poller);
    poller.add(m_unpacker.descriptor());
    poller.add(m_verifier.descriptor());
}

bool LinuxFiles::hasSnapshot(const std::string& hash) {
    if (isUnpacking(hash)) {
        return false;
    }
    if (m_snapshots.keep(hash)) {
        return true;
    }
    std::erase_if(m_nextUnpacking, [](const auto& next) { return next.second <= steadyClock(); });
    if (m_snapshots.hasArchive(hash) && !m_nextUnpacking.contains(hash)) {
        startUnpacking(hash);
    }
    return false;
}

void LinuxFiles::addSnapshotChunk(const wire::SnapshotChunk& chunk) {
    m_snapshots.addChunk(chunk.snapshot, chunk.index, chunk.bytes.view());
    if (chunk.bytes.empty()) {
        startUnpacking(chunk.snapshot);
    }
}

void LinuxFiles::startUnpacking(const std::string& hash) {
    if (m_unpacking.insert(hash).second) {
        m_unpacker.offer([this, hash] {
            return Unpacked{hash, logIfFails("Unpacking code", [&] { m_snapshots.unpack(hash, m_stop.get_token()); })};
        });
    }
}

void LinuxFiles::queueVerification(const wire::VerifyCheckpoint& request) {
    m_verifier.offer([this, request] {
        wire::CheckpointVerified answer{request.ticket, request.uuid};
        noteFileFailure(answer, [&] {
            m_shelf.storeOf(request.uuid, request.sharedFolder).verify(request.uuid, request.files, m_stop.get_token());
        });
        if (const Message away = CheckpointStore::absentShare(request.uuid, request.sharedFolder, m_shelf.root())) {
            answer = {request.ticket, request.uuid, away};
        }
        return answer;
    });
}

std::vector<away::FoundCheckpoint> LinuxFiles::checkpoints() const {
    return m_shelf.inventory(m_host.agentId());
}

void LinuxFiles::deleteCheckpoint(const wire::DeleteCheckpoint& request) {
    m_buckets.callOff(wire::BucketOrder::Kind::Fetch, request.uuid);
    m_shelf.remove(request, request.sharedFolder.empty() ? Owner{} : owner());
    m_looks.noteFreedRoom();
}

wire::Belongings LinuxFiles::belongings() const {
    wire::Belongings all{m_snapshots.hashes()};
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(m_boards, absent)) {
        if (const Json name = Json::parse(entry.path().filename().string(), nullptr, false);
            name.is_number_unsigned()) {
            all.boards.insert(name.get<TrialId>());
        }
    }
    return all;
}

void LinuxFiles::drop(const wire::Belongings& unused) {
    m_snapshots.remove(unused.snapshots);
    for (const TrialId trial : unused.boards) {
        removeTree(m_boards / displayText(trial));
    }
    m_looks.noteFreedRoom();
}

void LinuxFiles::queueBucketOrder(const wire::BucketOrder& order) {
    using enum wire::BucketOrder::Kind;
    const bool needsOwner = order.kind == Remove || order.kind == Claim;
    m_buckets.add(order, m_host.setup().environment(m_host.environment(), order.bucket.variables),
                  needsOwner ? owner() : Owner{});
}

} // namespace thresher
