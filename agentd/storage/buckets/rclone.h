#pragma once

#include "agentd/storage/checkpoint_store.h"
#include "common/os/process.h"
#include "common/wire/agent_protocol.h"
#include "common/wire/owner.h"

namespace thresher {

/// Moves one bucket's checkpoints with the program of that name. Each is `UUID/` under the prefix, and is complete once
/// `UUID.manifest.json` stands beside it. Calls block, and throw when they fail or `stop` turns readable.
class Rclone {
public:
    Rclone(fs::path program, Bucket bucket, Environment environment, int stop);

    void store(const CheckpointStore& from, const std::string& uuid) const;
    /// Takes it in only if each file has its hash.
    void fetch(const CheckpointStore& into, const std::string& uuid, const std::vector<ManifestEntry>& files) const;
    /// Leaves what another copy of the workspace has claimed.
    void remove(const std::string& uuid, Millis savedAt, const Owner& owner) const;
    void claim(const Owner& owner) const;

private:
    [[nodiscard]] std::string placeOf(const std::string& uuid) const;
    [[nodiscard]] std::string placeOfFile(const std::string& name) const;
    [[nodiscard]] std::string outputOf(std::vector<std::string> arguments) const;
    void run(std::vector<std::string> arguments) const { std::ignore = outputOf(std::move(arguments)); }
    /// The parts of an upload that was cut off are invisible, but cost money.
    void dropParts(const std::string& uuid) const;

    fs::path m_program;
    Bucket m_bucket;
    Environment m_environment;
    int m_stop;
};

} // namespace thresher
