#include "gui/master/store/store.h"

#include "common/os/crypto.h"
#include "common/serial/packing.h"
#include "common/wire/agent_protocol.h"
#include "gui/master/store/leftovers.h"
#include "gui/master/store/schema.h"
#include "gui/master/store/stored_rows.h"

namespace thresher {

namespace {

/// As the schema sets it.
constexpr std::int64_t firstTestId = 1'000'000'001;

/// In rising order.
template <class Id>
std::vector<Id> idsIn(Rows rows) {
    std::vector<Id> ids;
    while (rows.next()) {
        ids.push_back(Id{rows.integer(0)});
    }
    std::ranges::sort(ids);
    return ids;
}

/// What a chunk takes of its log's limit. The mark of a gap was never added, so it takes nothing.
std::int64_t countedSizeOf(const LogChunk& chunk) {
    if (!chunk.note) {
        return std::ssize(chunk.lines);
    }
    return chunk.note.code == "log.trimmed" ? 0 : std::ssize(chunk.text());
}

} // namespace

Store::Store(const fs::path& file) : m_database(file) {
    prepareSchema(m_database);
    m_metrics.load();
    m_database.run("BEGIN");
}

void Store::commit() {
    m_metrics.save();
    m_database.run("COMMIT");
    m_lastTrialRead = std::make_shared<std::optional<Trial>>();
    m_database.run("BEGIN");
}

void Store::seal() {
    commit();
    // SQLite also writes its log back on closing, but would not report an error then.
    m_database.runScript("COMMIT; PRAGMA wal_checkpoint(TRUNCATE)");
}

void Store::rollBack() {
    m_database.run("ROLLBACK");
    m_metrics.load();
    m_database.run("BEGIN");
}

std::string Store::workspaceId() {
    Rows row = m_database.query("SELECT value FROM settings WHERE name = 'workspace'");
    row.next();
    return std::string(row.bytes(0));
}

std::int64_t Store::epoch() {
    return m_database.integer("SELECT value FROM settings WHERE name = 'epoch'").value_or(0);
}

std::int64_t Store::uses() {
    return m_database.integer("SELECT value FROM settings WHERE name = 'uses'").value_or(0);
}

void Store::countUse() {
    m_database.run("REPLACE INTO settings VALUES ('uses', ?)", uses() + 1);
}

std::int64_t Store::size() {
    return m_database.integer("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").value_or(0);
}

ExperimentId Store::reserveExperimentId(bool isTest) {
    return ExperimentId{reserve(isTest ? "next_test" : "next_experiment", 1)};
}

IdBlock Store::reserveTrialIds(std::int64_t count, bool isTest) {
    return {TrialId{reserve(isTest ? "next_test_trial" : "next_trial", count)}, count};
}

void Store::skipIds(ExperimentId experiment, TrialId trial) {
    const char* raise = "UPDATE settings SET value = max(value, ? + 1) WHERE name = ?";
    m_database.run(raise, experiment,
                   std::string(numberOf(experiment) >= firstTestId ? "next_test" : "next_experiment"));
    m_database.run(raise, trial, std::string(numberOf(trial) >= firstTestId ? "next_test_trial" : "next_trial"));
}

void Store::save(const Experiment& experiment) {
    m_database.run("INSERT INTO experiments VALUES (?, ?, ?) "
                   "ON CONFLICT DO UPDATE SET snapshot = excluded.snapshot, body = excluded.body",
                   experiment.id, experiment.snapshot, Blob{packRow(experiment)});
}

void Store::save(const Trial& trial) {
    m_database.run("INSERT INTO trials VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET body = excluded.body", trial.id,
                   trial.experiment, Blob{packRow(trial)});
}

void Store::save(const Run& run) {
    m_database.run("REPLACE INTO runs VALUES (?, ?, ?, ?, ?, ?)", run.id.trial, runKey(run.id),
                   std::int64_t{run.exit ? 0 : 1}, run.resumeStep, run.firstStep, Blob{packRow(run)});
}

void Store::save(const Server& server) {
    m_database.run("REPLACE INTO servers VALUES (?, ?)", server.name, Blob{packRow(server)});
}

void Store::save(const Model& model) {
    m_database.run("REPLACE INTO models VALUES (?, ?)", model.name, Blob{packRow(model)});
}

void Store::save(const Person& person) {
    m_database.run("REPLACE INTO people VALUES (?, ?)", person.name, Blob{packRow(person)});
}

void Store::save(ExperimentId experiment, const Holding& holding) {
    if (holding.agent.empty()) {
        m_database.run("DELETE FROM holdings WHERE experiment = ? AND number = ?", experiment, holding.number);
    } else {
        m_database.run("REPLACE INTO holdings VALUES (?, ?, ?, ?)", experiment, holding.number, holding.bracket,
                       holding.agent);
    }
}

void Store::saveRunShare(ExperimentId experiment, const std::string& agent, int runs) {
    if (runs == 0) {
        m_database.run("DELETE FROM run_shares WHERE experiment = ? AND agent = ?", experiment, agent);
    } else {
        m_database.run("REPLACE INTO run_shares VALUES (?, ?, ?)", experiment, agent, std::int64_t{runs});
    }
}

void Store::remove(const Person& person) {
    m_database.run("DELETE FROM people WHERE name = ?", person.name);
}

std::set<std::string> Store::remove(ExperimentId id) {
    std::set<std::string> snapshots = experiment(id).value_or(Experiment{}).snapshots();
    Leftovers leftovers(m_database);
    leftovers.addTrialsOf(id);
    m_metrics.forgetRemovedTrials();
    for (Rows row = m_database.query("DELETE FROM experiments WHERE id = ? RETURNING snapshot", id); row.next();) {
        snapshots.emplace(row.bytes(0));
    }
    snapshots.erase("");
    // The code of earlier revisions is named only in the body, which may be damaged and need not be unpacked for this.
    std::erase_if(snapshots, [&](const std::string& hash) {
        return m_database
            .integer("SELECT 1 FROM experiments WHERE snapshot = ?1 OR instr(body, CAST(?1 AS BLOB))", hash)
            .has_value();
    });
    std::ranges::for_each(snapshots, [&](const std::string& hash) { leftovers.addCode(hash); });
    return snapshots;
}

void Store::remove(const Server& server) {
    m_database.run("DELETE FROM servers WHERE name = ?", server.name);
}

void Store::remove(const Model& model) {
    m_database.run("DELETE FROM models WHERE name = ?", model.name);
}

std::vector<Experiment> Store::experiments() {
    return soundRecords<Experiment>(m_database.query("SELECT body FROM experiments ORDER BY id"));
}

std::optional<Experiment> Store::experiment(ExperimentId id) {
    Rows row = m_database.query("SELECT body FROM experiments WHERE id = ?", id);
    const auto record = row.next() ? unpackRow<Experiment>(row.bytes(0)) : std::nullopt;
    return record && record->id == id ? record : std::nullopt;
}

bool Store::has(ExperimentId id) {
    return m_database.integer("SELECT 1 FROM experiments WHERE id = ?", id).has_value();
}

std::vector<ExperimentId> Store::experimentIds() {
    return idsIn<ExperimentId>(m_database.query("SELECT id FROM experiments INDEXED BY experiments_by_snapshot"));
}

std::optional<ExperimentId> Store::experimentOf(TrialId trial) {
    const auto id = m_database.integer("SELECT experiment FROM trials WHERE id = ?", trial);
    return id ? std::optional(ExperimentId{*id}) : std::nullopt;
}

std::vector<TrialId> Store::trialIds(ExperimentId experiment) {
    return idsIn<TrialId>(m_database.query("SELECT id FROM trials WHERE experiment = ?", experiment));
}

std::vector<Trial> Store::trials(ExperimentId experiment) {
    std::vector<Trial> all;
    for (Rows row = m_database.query("SELECT id, body FROM trials WHERE experiment = ? ORDER BY id", experiment);
         row.next();) {
        all.push_back(trialOfRow(m_database, TrialId{row.integer(0)}, row.bytes(1)));
    }
    return all;
}

std::vector<Run> Store::liveRuns(ExperimentId experiment) {
    auto live = soundRecords<Run>(m_database.query(
        "SELECT runs.body FROM runs JOIN trials ON trials.id = trial WHERE experiment = ? AND is_live ORDER BY run",
        experiment));
    for (Run& run : live) {
        if (run.decidingExit) {
            inferKind(*run.decidingExit);
        }
    }
    return live;
}

std::vector<Run> Store::runs(TrialId trial) {
    std::vector<Run> all;
    for (Rows row = m_database.query("SELECT run, body FROM runs WHERE trial = ? ORDER BY run", trial); row.next();) {
        all.push_back(runOfRow(trial, row.integer(0), row.bytes(1)));
    }
    return all;
}

std::vector<Server> Store::servers() {
    std::vector<Server> all;
    for (Rows row = m_database.query("SELECT name, body FROM servers ORDER BY name"); row.next();) {
        all.push_back(serverOfRow(std::string(row.bytes(0)), row.bytes(1)));
    }
    return all;
}

std::vector<Model> Store::models() {
    return soundRecords<Model>(m_database.query("SELECT body FROM models ORDER BY name"));
}

std::vector<Person> Store::people() {
    return soundRecords<Person>(m_database.query("SELECT body FROM people ORDER BY name"));
}

std::vector<Holding> Store::holdings(ExperimentId experiment) {
    std::vector<Holding> all;
    for (Rows row = m_database.query("SELECT number, bracket, agent FROM holdings WHERE experiment = ?", experiment);
         row.next();) {
        all.push_back({row.integer(0), row.integer(1), std::string(row.bytes(2))});
    }
    return all;
}

std::map<std::string, int> Store::runShares(ExperimentId experiment) {
    std::map<std::string, int> shares;
    for (Rows row = m_database.query("SELECT agent, runs FROM run_shares WHERE experiment = ?", experiment);
         row.next();) {
        shares.emplace(row.bytes(0), row.integer(1));
    }
    return shares;
}

std::string Store::addSnapshot(std::string_view archive) {
    std::string hash = Sha256().add(archive).hex();
    Leftovers(m_database).spareCode(hash);
    for (std::int64_t chunk = 0; chunk * wire::chunkSize < archive.size(); ++chunk) {
        m_database.run("INSERT OR IGNORE INTO snapshots VALUES (?, ?, ?)", hash, chunk,
                       Blob{archive.substr(chunk * wire::chunkSize, wire::chunkSize)});
    }
    return hash;
}

bool Store::hasSnapshot(const std::string& hash) {
    return m_database.integer("SELECT 1 FROM snapshots WHERE hash = ?", hash) &&
           !Leftovers(m_database).includeCode(hash);
}

Bytes Store::snapshotChunk(const std::string& hash, std::int64_t index) {
    Rows row = m_database.query("SELECT bytes FROM snapshots WHERE hash = ? AND chunk = ?", hash, index);
    return row.next() ? Bytes(row.bytes(0)) : Bytes();
}

void Store::appendLog(const RunId& run, const LogChunk& chunk) {
    m_database.run("INSERT INTO logs VALUES (NULL, ?, ?, ?)", run.trial, runKey(run), Blob{packRow(chunk)});
}

void Store::appendLog(const RunId& run, const LogChunk& chunk, LogExtent& extent, std::int64_t limit) {
    appendLog(run, chunk);
    const std::int64_t newest = m_database.integer("SELECT last_insert_rowid()").value_or(0);
    extent.bytes += countedSizeOf(chunk);
    if (extent.headEnd == 0 && extent.bytes >= limit / 2) {
        extent.headEnd = newest;
    }
    if (extent.bytes <= limit) {
        return;
    }
    // A little more than is needed, so that this is not done for every line.
    std::int64_t lastRemoved = 0;
    LogChunk gap{.stream = LogStream::System, .note = {"log.trimmed"}};
    for (Rows row = m_database.query("SELECT id, body FROM logs WHERE trial = ? AND id > ? AND id < ? ORDER BY id",
                                     run.trial, extent.headEnd, newest);
         extent.bytes > limit - (limit / 20) && row.next();) {
        const auto old = logChunkOfRow(row.bytes(1));
        lastRemoved = row.integer(0);
        extent.bytes -= countedSizeOf(old);
        gap.time = old.time;
    }
    m_database.run("DELETE FROM logs WHERE trial = ? AND id > ? AND id < ?", run.trial, extent.headEnd, lastRemoved);
    m_database.run("UPDATE logs SET body = ? WHERE id = ?", Blob{packRow(gap)}, lastRemoved);
}

Reader Store::reader() {
    return Reader(m_database, readContext());
}

ReadContext Store::readContext() {
    return {std::bind_front(&MetricWriter::recentPointsOf, &m_metrics)};
}

ReadContext Store::copyReadContext(const std::vector<TrialId>& trials, const SeriesName& series) {
    return {m_metrics.copyRecentPoints(trials, series), m_lastTrialRead};
}

std::int64_t Store::reserve(const std::string& counter, std::int64_t count) {
    return m_database
        .integer("UPDATE settings SET value = value + ?1 WHERE name = ?2 RETURNING value - ?1", count, counter)
        .value_or(0);
}

} // namespace thresher
