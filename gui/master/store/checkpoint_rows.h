#pragma once

#include "gui/master/store/database.h"
#include "gui/master/store/records/checkpoint.h"

namespace thresher {

/// The tables of checkpoints and sets of outputs. Each question has its index, so that none reads the whole history.
/// Lists are of UUIDs, and oldest first.
class CheckpointRows {
public:
    using Uuids = std::vector<std::string>;

    explicit CheckpointRows(Database& database) : m_database(database) {}

    /// A deleted checkpoint loses its list of files.
    void save(const Checkpoint& checkpoint);
    void remove(const std::string& uuid);
    [[nodiscard]] bool has(const std::string& uuid) const;
    /// Nothing if the row is absent or damaged.
    [[nodiscard]] std::optional<Checkpoint> find(const std::string& uuid) const;

    void saveFiles(const std::string& uuid, const std::vector<ManifestEntry>& files);
    /// Nothing if the list is damaged.
    [[nodiscard]] std::optional<std::vector<ManifestEntry>> files(const std::string& uuid) const;
    /// The same before format 5, where a checkpoint's own record has the list.
    [[nodiscard]] std::optional<std::vector<ManifestEntry>> filesInRecord(const std::string& uuid) const;

    /// Both include sets of outputs.
    [[nodiscard]] Uuids allOf(TrialId trial) const;
    [[nodiscard]] Uuids storedOf(TrialId trial) const;
    /// Its sets of media, which are not among those.
    [[nodiscard]] Uuids mediaOf(TrialId trial) const;
    [[nodiscard]] std::vector<TrialId> trialsWithMedia(ExperimentId experiment) const;
    [[nodiscard]] Uuids storedAt(const RunId& run, std::int64_t steps) const;
    /// Shows the checkpoints, deleted ones included, from the newest back, until `isEnough` says so.
    using Visitor = std::function<bool(const std::string& uuid)>;
    void walkBack(TrialId trial, const Visitor& isEnough) const;
    void walkBack(const RunId& run, const Visitor& isEnough) const;

    /// All that the agent has, may have, or looks after in a bucket.
    [[nodiscard]] Uuids concerning(const std::string& agent) const;
    /// Outside `shared_fs`.
    [[nodiscard]] Uuids storedOn(const std::string& agent) const;
    [[nodiscard]] Uuids onlyOn(const std::string& agent) const;
    [[nodiscard]] bool hasAnyOnlyOn(const std::string& agent) const;
    /// Those that the agent has yet to upload or to remove.
    [[nodiscard]] Uuids awaiting(const std::string& agent) const;
    /// The agent's newest other set that shares files with an earlier one, if possible of the same experiment. Empty if
    /// there is none.
    [[nodiscard]] std::string likelyHeirOf(const Checkpoint& set) const;
    /// For a damaged row, which cannot be changed and saved.
    void removePlace(const std::string& uuid, const std::string& agent);

    /// What one experiment's checkpoints, or its outputs, take on one agent.
    struct Share {
        std::string agent;
        ExperimentId experiment{};
        bool isOutputs = false;
        std::int64_t bytes = 0;
    };
    [[nodiscard]] std::vector<Share> shares() const;
    /// The agent's bytes outside `shared_fs`, and the largest share of them.
    [[nodiscard]] std::pair<std::int64_t, Share> usageOn(const std::string& agent) const;

    /// Fills the indexes from the records of format 4, and takes their lists of files out.
    void migrate();

private:
    void savePlaces(std::int64_t row, const Checkpoint& checkpoint);

    Database& m_database;
};

} // namespace thresher
