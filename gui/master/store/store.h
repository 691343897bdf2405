#pragma once

#include "gui/master/store/metric_writer.h"
#include "gui/master/store/reader.h"
#include "gui/master/store/records/experiment.h"
#include "gui/master/store/records/model.h"
#include "gui/master/store/records/person.h"
#include "gui/master/store/records/run.h"
#include "gui/master/store/records/server.h"
#include "gui/master/store/records/trial.h"

namespace thresher {

/// A trial or a lot in an agent's away plan.
struct Holding {
    TrialNumber number = 0;
    std::int64_t bracket = 0;
    std::string agent;
};

/// The workspace's database, as the state thread uses it. All writes since the last `commit` are one transaction.
class Store {
public:
    explicit Store(const fs::path& file);

    /// The commit is on the disk when this returns.
    void commit();
    /// Commits for the last time. The database is then one file, which may be moved once the Store is closed.
    void seal();
    /// Forgets all since the last commit, as a crash would.
    void rollBack();

    std::string workspaceId();
    std::int64_t epoch();
    /// A count that only rises, by which an earlier copy of the file is told.
    std::int64_t uses();
    void countUse();
    /// In bytes.
    std::int64_t size();
    /// Ids are never used again, even after a deletion.
    /// Tests count apart, so that they leave no gaps among the ids of experiments and trials.
    ExperimentId reserveExperimentId(bool isTest = false);
    IdBlock reserveTrialIds(std::int64_t count, bool isTest = false);

    /// Keeps ids up to these from being reserved: a workspace may have given them out before it was restored.
    void skipIds(ExperimentId experiment, TrialId trial);

    void save(const Experiment& experiment);
    void save(const Trial& trial);
    void save(const Run& run);
    void save(const Server& server);
    void save(const Model& model);
    void save(const Person& person);
    /// A holding without an agent is removed. So is a share of no runs.
    void save(ExperimentId experiment, const Holding& holding);
    void saveRunShare(ExperimentId experiment, const std::string& agent, int runs);
    /// With its trials, runs, metrics, logs, and the code that no other experiment shares, whose hashes it gives. The
    /// bulk of these is only added to the Leftovers.
    std::set<std::string> remove(ExperimentId id);
    void remove(const Server& server);
    void remove(const Model& model);
    void remove(const Person& person);

    /// A damaged row costs only its own record. These leave it out, or give a stand-in as stored_rows.h says.
    std::vector<Experiment> experiments();
    std::optional<Experiment> experiment(ExperimentId id);
    std::vector<Trial> trials(ExperimentId experiment);
    /// Oldest first.
    std::vector<Run> liveRuns(ExperimentId experiment);
    std::vector<Run> runs(TrialId trial);
    std::vector<Server> servers();
    std::vector<Model> models();
    std::vector<Person> people();
    std::vector<Holding> holdings(ExperimentId experiment);
    std::map<std::string, int> runShares(ExperimentId experiment);

    /// These read no record, so they also know the experiments and trials that are damaged.
    bool has(ExperimentId id);
    std::vector<ExperimentId> experimentIds();
    std::optional<ExperimentId> experimentOf(TrialId trial);
    std::vector<TrialId> trialIds(ExperimentId experiment);

    /// Gives the archive's hash.
    std::string addSnapshot(std::string_view archive);
    bool hasSnapshot(const std::string& hash);
    /// Empty past the end.
    Bytes snapshotChunk(const std::string& hash, std::int64_t index);

    void appendLog(const RunId& run, const LogChunk& chunk);
    /// Also keeps the log near `limit` bytes, by removing the oldest chunks after its first half.
    void appendLog(const RunId& run, const LogChunk& chunk, LogExtent& extent, std::int64_t limit);
    /// For code that reads or copies tables itself.
    Database& database() { return m_database; }
    MetricWriter& metrics() { return m_metrics; }
    /// Sees what is not yet committed too.
    Reader reader();
    ReadContext readContext();
    /// For the thread of the reads, about one series. No trials means all. All writes to blocks must be committed.
    ReadContext copyReadContext(const std::vector<TrialId>& trials, const SeriesName& series);

private:
    std::int64_t reserve(const std::string& counter, std::int64_t count);

    Database m_database;
    MetricWriter m_metrics{m_database};
    /// Each commit starts a new one.
    std::shared_ptr<std::optional<Trial>> m_lastTrialRead = std::make_shared<std::optional<Trial>>();
};

} // namespace thresher
