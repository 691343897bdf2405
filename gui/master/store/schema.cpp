#include "gui/master/store/schema.h"

#include "gui/master/store/checkpoint_rows.h"
#include "gui/master/store/database.h"
#include "gui/master/store/wiping_vfs.h"

namespace thresher {
namespace {

/// Entry n takes format n to format n + 1. Released entries never change. A `body` is its struct in msgpack.
constexpr std::array migrations{R"(
    CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
    INSERT INTO settings VALUES
        ('workspace', lower(hex(randomblob(16)))), ('epoch', 1), ('next_experiment', 1), ('next_trial', 1);
    CREATE TABLE servers (name TEXT PRIMARY KEY, body BLOB NOT NULL);
    CREATE TABLE snapshots (hash TEXT, chunk INTEGER, bytes BLOB NOT NULL, PRIMARY KEY (hash, chunk));
    CREATE TABLE experiments (id INTEGER PRIMARY KEY, snapshot TEXT NOT NULL, body BLOB NOT NULL);
    CREATE TABLE trials (
        id INTEGER PRIMARY KEY, experiment INTEGER NOT NULL REFERENCES experiments ON DELETE CASCADE,
        body BLOB NOT NULL);
    CREATE INDEX trials_by_experiment ON trials (experiment);
    CREATE TABLE runs (
        trial INTEGER REFERENCES trials ON DELETE CASCADE, run INTEGER, is_live INTEGER NOT NULL,
        resume_step INTEGER, first_step INTEGER, body BLOB NOT NULL, PRIMARY KEY (trial, run));
    CREATE TABLE checkpoints (id INTEGER PRIMARY KEY, uuid TEXT NOT NULL UNIQUE, body BLOB NOT NULL);
    CREATE TABLE logs (
        id INTEGER PRIMARY KEY, trial INTEGER NOT NULL REFERENCES trials ON DELETE CASCADE, run INTEGER NOT NULL,
        body BLOB NOT NULL);
    CREATE INDEX logs_by_trial ON logs (trial);
    CREATE TABLE series (
        id INTEGER PRIMARY KEY, trial INTEGER NOT NULL REFERENCES trials ON DELETE CASCADE,
        "group" TEXT NOT NULL, name TEXT NOT NULL, UNIQUE (trial, "group", name));
    CREATE TABLE blocks (
        id INTEGER PRIMARY KEY, series INTEGER NOT NULL REFERENCES series ON DELETE CASCADE, run INTEGER NOT NULL,
        count INTEGER NOT NULL, first_step INTEGER NOT NULL, last_step INTEGER NOT NULL, bucket_span INTEGER NOT NULL,
        coarse BLOB NOT NULL, fine BLOB NOT NULL, points BLOB NOT NULL);
    CREATE INDEX blocks_by_series ON blocks (series, run, count, first_step, last_step, bucket_span);
)",
                                R"(
    CREATE TABLE models (name TEXT PRIMARY KEY, body BLOB NOT NULL);
)",
                                R"(
CREATE TABLE people (name TEXT PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE holdings (
    experiment INTEGER REFERENCES experiments ON DELETE CASCADE,
    number INTEGER, bracket INTEGER NOT NULL, agent TEXT NOT NULL,
    PRIMARY KEY (experiment, number)) WITHOUT ROWID;
CREATE TABLE run_shares (
    experiment INTEGER REFERENCES experiments ON DELETE CASCADE,
    agent TEXT, runs INTEGER NOT NULL,
    PRIMARY KEY (experiment, agent)) WITHOUT ROWID;
)",
                                R"(
    CREATE TABLE output_files (uuid TEXT PRIMARY KEY, body BLOB NOT NULL);
)",
                                R"(
    CREATE TABLE summaries (
        experiment INTEGER PRIMARY KEY REFERENCES experiments ON DELETE CASCADE, trashed INTEGER,
        environment TEXT NOT NULL, body BLOB NOT NULL);
    CREATE INDEX experiments_by_snapshot ON experiments (snapshot);

    ALTER TABLE checkpoints ADD COLUMN trial INTEGER;
    ALTER TABLE checkpoints ADD COLUMN run INTEGER;
    ALTER TABLE checkpoints ADD COLUMN steps INTEGER;
    ALTER TABLE checkpoints ADD COLUMN is_outputs INTEGER;
    ALTER TABLE checkpoints ADD COLUMN is_deleted INTEGER;
    CREATE INDEX checkpoints_by_run ON checkpoints (trial, run);
    CREATE INDEX stored_checkpoints ON checkpoints (trial, steps) WHERE NOT is_deleted;
    CREATE TABLE file_lists (uuid TEXT PRIMARY KEY, body BLOB NOT NULL);
    CREATE TABLE checkpoint_places (
        checkpoint INTEGER REFERENCES checkpoints ON DELETE CASCADE, agent TEXT, experiment INTEGER NOT NULL,
        is_outputs INTEGER NOT NULL, bytes INTEGER NOT NULL, is_held INTEGER NOT NULL, is_shared INTEGER NOT NULL,
        is_only_copy INTEGER NOT NULL, has_work INTEGER NOT NULL, shares_files INTEGER NOT NULL,
        PRIMARY KEY (checkpoint, agent)) WITHOUT ROWID;
    CREATE INDEX places_by_agent ON checkpoint_places (agent, has_work, is_only_copy);
    CREATE INDEX sharing_places ON checkpoint_places (agent, experiment) WHERE shares_files;
    CREATE TABLE disk_use (
        agent TEXT, experiment INTEGER, is_outputs INTEGER, is_shared INTEGER, bytes INTEGER NOT NULL,
        PRIMARY KEY (agent, experiment, is_outputs, is_shared)) WITHOUT ROWID;
    CREATE TRIGGER place_added AFTER INSERT ON checkpoint_places WHEN new.bytes > 0 BEGIN
        INSERT INTO disk_use VALUES (new.agent, new.experiment, new.is_outputs, new.is_shared, new.bytes)
            ON CONFLICT DO UPDATE SET bytes = bytes + excluded.bytes;
    END;
    CREATE TRIGGER place_removed AFTER DELETE ON checkpoint_places WHEN old.bytes > 0 BEGIN
        UPDATE disk_use SET bytes = bytes - old.bytes
            WHERE (agent, experiment, is_outputs, is_shared) = (old.agent, old.experiment, old.is_outputs, old.is_shared);
        DELETE FROM disk_use WHERE agent = old.agent AND experiment = old.experiment AND bytes <= 0;
    END;
    CREATE TABLE leftovers (kind TEXT, key TEXT, PRIMARY KEY (kind, key)) WITHOUT ROWID;
    CREATE TABLE recent_points (
        id INTEGER PRIMARY KEY, trial INTEGER NOT NULL REFERENCES trials ON DELETE CASCADE, run INTEGER NOT NULL,
        points BLOB NOT NULL);
    DROP INDEX blocks_by_series;
    CREATE INDEX blocks_by_series ON blocks (series, run, id, count, first_step, last_step, bucket_span, coarse);
)",
                                R"(
    CREATE TABLE views (
        experiment INTEGER REFERENCES experiments ON DELETE CASCADE, person TEXT NOT NULL, page TEXT NOT NULL,
        name TEXT NOT NULL, body BLOB NOT NULL);
    CREATE INDEX views_by_subject ON views (experiment, person, page, name);
    CREATE TABLE trial_columns (
        experiment INTEGER NOT NULL REFERENCES experiments ON DELETE CASCADE, key BLOB NOT NULL, body BLOB NOT NULL,
        PRIMARY KEY (experiment, key));
    DELETE FROM summaries WHERE trashed IS NULL;
    INSERT INTO settings VALUES ('next_test', 1000000001), ('next_test_trial', 1000000001);
)"};

} // namespace

void refuseNewerFormat(Database& database) {
    const auto found = database.integer("PRAGMA user_version").value_or(0);
    if (found < 0 || found > std::ssize(migrations)) {
        fail("store.newer_format", {{"found", found}, {"known", migrations.size()}});
    }
}

void prepareSchema(Database& database) {
    refuseNewerFormat(database);
    const auto found = database.integer("PRAGMA user_version").value_or(0);
    if (found == 0) {
        // Only an empty file takes this. It lets the file shrink in steps.
        database.runScript("PRAGMA auto_vacuum = INCREMENTAL");
    }
    // FULL, because an agent drops what a commit has acknowledged.
    database.runScript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;");
    for (auto version = found; version < std::ssize(migrations); ++version) {
        database.runScript(std::string("BEGIN;") + migrations.at(version));
        if (version == 4) {
            CheckpointRows(database).migrate();
        }
        database.runScript("PRAGMA user_version = " + std::to_string(version + 1) + "; COMMIT;");
    }
    // Configs, logs and code may hold secrets, so what is deleted is overwritten.
    database.runScript("PRAGMA secure_delete = ON; PRAGMA max_page_count = " + std::to_string(mostDatabasePages));
}

bool hasTable(Database& database, const std::string& name) {
    return database.integer("SELECT 1 FROM sqlite_master WHERE name = ?", name).has_value();
}

} // namespace thresher
