#pragma once

#include "agentd/storage/checkpoint_store.h"
#include "common/os/process.h"
#include "common/wire/agent_protocol.h"

namespace thresher {

/// Moves one bucket's checkpoints with the program of that name. Each is `UUID/` under the prefix, and is complete once
/// `UUID.manifest.json` stands beside it. Calls block, and throw when they fail or `stop` turns readable.
class Rclone {
public:
    Rclone(fs::path program, Bucket bucket, Environment environment, int stop);

    void store(const CheckpointStore& from, const std::string& uuid) const;
    /// Takes it in only if each file has its hash.
    void fetch(const CheckpointStore& into, const std::string& uuid, const std::vector<ManifestEntry>& files) const;
    void remove(const std::string& uuid) const;

private:
    [[nodiscard]] std::string placeOf(const std::string& uuid) const;
    void run(std::vector<std::string> arguments) const;
    /// The parts of an upload that was cut off are invisible, but cost money.
    void dropParts(const std::string& uuid) const;

    fs::path m_program;
    Bucket m_bucket;
    Environment m_environment;
    int m_stop;
};

} // namespace thresher
