#include "gui/master/store/backup.h"

#include "common/os/clock.h"
#include "common/serial/packing.h"
#include "common/wire/state_file.h"
#include "gui/master/store/leftovers.h"
#include "gui/master/store/origin.h"
#include "gui/master/store/store.h"
#include "gui/master/store/stored_rows.h"

namespace thresher {
namespace {

/// A key that was revoked after the backup stays so.
void keepPresentPeople(const Workspace& workspace, Store& restored) {
    std::optional<std::vector<Person>> present;
    const Message unreadable = errorOf([&] {
        Database old(workspace.database());
        if (old.integer("SELECT 1 FROM settings WHERE name = 'workspace' AND value = ?", restored.workspaceId())) {
            present = soundRecords<Person>(old.query("SELECT body FROM people"));
        }
    });
    // A database that is absent or damaged is the usual reason for a restore. The backup's people then stand.
    if (!unreadable && present) {
        restored.database().run("DELETE FROM people");
        std::ranges::for_each(*present, [&](const Person& person) { restored.save(person); });
    }
}

void takeInCheckpoints(const Workspace& workspace) {
    if (!fs::exists(workspace.restoredCheckpoints())) {
        return;
    }
    const fs::path shelf = workspace.localAgent() / "checkpoints";
    createPrivateFolder(workspace.localAgent());
    fs::create_directories(shelf);
    for (const auto& entry : std::vector(fs::directory_iterator(workspace.restoredCheckpoints()), {})) {
        if (const fs::path target = shelf / entry.path().filename(); !fs::exists(target)) {
            fs::rename(entry.path(), target);
        }
    }
    syncPath(shelf);
    removeTree(workspace.restoredCheckpoints());
}

} // namespace

void writeBackup(Database& database, const Workspace& workspace, const fs::path& file) {
    writeFile(file, "");
    database.run("VACUUM INTO ?", file.string());
    Database copy(file);
    if (Leftovers leftovers(copy); leftovers.exist()) {
        copy.run("BEGIN");
        leftovers.removeSome(INT64_MAX);
        copy.runScript("COMMIT; VACUUM");
    }
    // A damaged index would be copied as it is, and the backup refused.
    copy.run("REINDEX");
    copy.run("DELETE FROM settings WHERE name IN ('parcel', 'key')");
    copy.run("INSERT INTO settings VALUES ('parcel', 'backup'), ('key', ?)", readFile(workspace.key()));
}

std::vector<std::string> serversIn(const fs::path& file) {
    std::vector<std::string> names;
    for (const Server& server : Store(file).servers()) {
        if (server.name != localAgentName) {
            names.push_back(server.name);
        }
    }
    return names;
}

void beginEpoch(Store& store, const Message& whyPaused, Millis now) {
    // By the clock, so that it is also later than that of an earlier restore from the same backup.
    store.database().run("UPDATE settings SET value = max(value + 1, ?) WHERE name = 'epoch'", now);
    // Agents tell the ids that they know of. These gaps are for what is submitted before they have.
    if (whyPaused) {
        store.skipIds(ExperimentId{numberOf(store.reserveExperimentId()) + 99},
                      TrialId{numberOf(store.reserveTrialIds(1).first) + 99'999});
    }
    for (Server& server : store.servers()) {
        if (!std::exchange(server.losses, {}).empty()) {
            store.save(server);
        }
    }
    for (Experiment& experiment : store.experiments()) {
        if (whyPaused && experiment.state == ExperimentState::Active) {
            experiment.state = ExperimentState::Paused;
            experiment.reason = whyPaused;
            experiment.idleSince = now;
            store.save(experiment);
        }
    }
}

std::string stageRestore(const Workspace& workspace, const fs::path& file, bool isCurrent) {
    std::string id;
    {
        Store store(file);
        id = store.workspaceId();
        beginEpoch(store, isCurrent ? Message{} : Message{"restore.paused"}, wallClock());
        store.seal();
    }
    fs::rename(file, workspace.restored());
    syncPath(workspace.root());
    return id;
}

std::optional<Owner> lineageOf(const Workspace& workspace) {
    // As the agent does, this trusts the copy first, which has a checksum.
    if (Owner checked; !errorOf([&] { checked = readState<Owner>(workspace.localAgent() / "owner.copy"); })) {
        return checked;
    }
    const fs::path file = workspace.localAgent() / "owner.json";
    return fs::exists(file) ? std::optional(parseJson(readFile(file)).get<Owner>()) : std::nullopt;
}

void finishRestore(const Workspace& workspace) {
    if (!fs::exists(workspace.restored())) {
        return;
    }
    const std::string suffix = ".before-" + std::to_string(wallClock() / 1000);
    {
        Store restored(workspace.restored());
        if (const auto lineage = lineageOf(workspace); lineage && lineage->workspace != restored.workspaceId()) {
            fs::rename(workspace.localAgent(), workspace.localAgent().concat(suffix));
        }
        takeInCheckpoints(workspace);
        if (fs::exists(workspace.database()) && !fs::is_empty(workspace.database())) {
            keepPresentPeople(workspace, restored);
        }
        for (Rows key = restored.database().query("SELECT value FROM settings WHERE name = 'key'"); key.next();) {
            if (fs::exists(workspace.key()) && readFile(workspace.key()) != key.bytes(0)) {
                fs::rename(workspace.key(), workspace.key().concat(suffix));
            }
            writeFileDurably(workspace.key(), key.bytes(0));
        }
        restored.database().run("DELETE FROM settings WHERE name IN ('parcel', 'key')");
        restored.seal();
    }
    workspace.setDatabaseAside(suffix);
    claimOrigin(workspace);
    fs::rename(workspace.restored(), workspace.database());
    syncPath(workspace.root());
}

} // namespace thresher
