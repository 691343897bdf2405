#include "agentd/runs/linux_files.h"

namespace thresher {

LinuxFiles::LinuxFiles(const fs::path& state, const LinuxHost& host, LookSchedule& looks)
    : m_host(host), m_looks(looks), m_snapshots(state / "snapshots"),
      m_shelf(checkpointsIn(state), host.setup().currentTrainer(), host.setup().currentRclone()),
      m_buckets(m_shelf.root(), host.setup().currentRclone() / "bin/rclone") {
    fs::create_directories(m_shelf.root());
}

void LinuxFiles::addSnapshotChunk(const wire::SnapshotChunk& chunk) {
    m_snapshots.addChunk(chunk.snapshot, chunk.index, chunk.bytes.view());
}

std::vector<away::FoundCheckpoint> LinuxFiles::checkpoints() const {
    return m_shelf.inventory(m_host.agentId());
}

void LinuxFiles::deleteCheckpoint(const std::string& uuid, const std::string& sharedFolder) {
    m_buckets.callOff(wire::BucketOrder::Kind::Fetch, uuid);
    m_shelf.remove(uuid, sharedFolder);
    m_looks.noteFreedRoom();
}

void LinuxFiles::queueBucketOrder(const wire::BucketOrder& order) {
    m_buckets.add(order, m_host.setup().environment(m_host.environment(), order.bucket.variables));
}

} // namespace thresher
