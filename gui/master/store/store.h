#pragma once

#include "gui/master/store/metric_writer.h"
#include "gui/master/store/reader.h"

namespace thresher {

/// The workspace's database, as the state thread uses it. All writes since the last `commit` are one transaction.
class Store {
public:
    explicit Store(const fs::path& file);

    /// Synced when it returns.
    void commit();

    std::string workspaceId();
    std::int64_t epoch();
    /// Ids are never used again, even after a deletion.
    ExperimentId reserveExperimentId();
    IdBlock reserveTrialIds(std::int64_t count);

    void save(const Experiment& experiment);
    void save(const Trial& trial);
    void save(const Run& run);
    void save(const Checkpoint& checkpoint);
    void save(const Server& server);
    void save(const Model& model);
    /// With its trials, runs, metrics, logs, and its code if no other experiment shares that.
    void remove(const Experiment& experiment);
    void remove(const Checkpoint& checkpoint);
    void remove(const Server& server);
    void remove(const Model& model);

    std::vector<Experiment> experiments();
    std::vector<Trial> trials(ExperimentId experiment);
    std::vector<Run> liveRuns(ExperimentId experiment);
    std::vector<Run> runs(TrialId trial);
    /// Oldest first.
    std::vector<Checkpoint> checkpoints();
    std::vector<Server> servers();
    std::vector<Model> models();

    /// Gives its hash.
    std::string addSnapshot(std::string_view archive);
    /// Empty past the end.
    Bytes snapshotChunk(const std::string& hash, std::int64_t index);

    void appendLog(const RunId& run, const LogChunk& chunk);
    /// Also keeps the log near `limit` bytes, by removing the oldest chunks after its first half.
    void appendLog(const RunId& run, const LogChunk& chunk, LogExtent& extent, std::int64_t limit);
    MetricWriter& metrics() { return m_metrics; }
    /// Sees what is not yet committed too.
    Reader reader();

private:
    std::int64_t reserve(const std::string& counter, std::int64_t count);

    Database m_database;
    MetricWriter m_metrics{m_database};
};

} // namespace thresher
