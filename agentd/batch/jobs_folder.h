#pragma once

#include "agentd/batch/batch_system.h"

namespace thresher {

/// What a job's agent says about itself, for the login node and for the job's other nodes.
struct Claim {
    std::string job;
    /// Where it may be dialled, and its public key in hexadecimal.
    std::vector<std::string> endpoints;
    std::string key;
    bool isIdle = false;
    bool hasWorked = false;
    /// The node has trials for the next job.
    bool needsSuccessor = false;
    /// Neither it nor any process that it has started is left.
    bool hasLeft = false;
    bool operator==(const Claim&) const = default;
    THRESHER_FIELDS(Claim, job, endpoints, key, isIdle, hasWorked, needsSuccessor, hasLeft)
};

/// An agent's state folder on a cluster's shared storage. Jobs take it over one after another, and between them a
/// keeper on the login node has it. Each side writes its own note and then reads the other's, and the keeper gives way.
/// That needs no lock that holds across hosts. Notes are overwritten in place, since NFS caches names.
class PilotFolder {
public:
    /// Makes it if it is absent.
    explicit PilotFolder(fs::path state);

    [[nodiscard]] const fs::path& state() const { return m_state; }
    /// Nothing while the note is half written.
    [[nodiscard]] std::optional<Claim> claim() const;
    void setClaim(const Claim& claim) const;
    /// Whether an agent that is not a job's may still be at work in it.
    [[nodiscard]] bool isKept() const;
    void setKept(bool isKept) const;

private:
    fs::path m_state;
};

/// Holds the PilotFolders of one workspace, and its jobs' scripts and logs.
struct JobsFolder {
    fs::path root;

    [[nodiscard]] PilotFolder pilot(const std::string& key) const { return PilotFolder(root / key); }
    [[nodiscard]] fs::path gatewayKey() const { return root / "gateway.key"; }
    [[nodiscard]] fs::path log(int number) const { return root / ("job-" + std::to_string(number) + ".log"); }
    /// For the job that runs this program's agent on each node.
    [[nodiscard]] JobRequest request(int number, const BatchSettings& settings) const;
    /// 0 if that job is none of these.
    [[nodiscard]] int numberOf(const BatchJob& job) const;
    /// The cluster's present settings, for a job that submits its successor. Nothing while they are half written.
    [[nodiscard]] std::optional<BatchSettings> settings() const;
    void setSettings(const BatchSettings& settings) const;
};

} // namespace thresher
