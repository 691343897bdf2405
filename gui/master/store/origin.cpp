#include "gui/master/store/origin.h"

#include "common/os/clock.h"
#include "common/os/crypto.h"
#include "common/os/folder_identity.h"
#include "common/os/log.h"
#include "common/os/places.h"
#include "common/os/process.h"
#include "common/serial/packing.h"
#include "gui/master/store/backup.h"
#include "gui/master/store/store.h"

namespace thresher {
namespace {

struct Origin {
    /// Names the witness.
    std::string id;
    /// Counts the times that the file has been written.
    std::int64_t visit = 0;
    FolderIdentity folder;
    bool hasYielded = false;
    /// What the database had counted by then.
    std::int64_t uses = 0;
    THRESHER_FIELDS(Origin, id, visit, folder, hasYielded, uses)
};

/// A file that cannot be read names no folder, so that its workspace is a copy.
Origin readOrigin(const fs::path& file) {
    Origin origin;
    logIfFails("Reading " + file.string(), [&] { origin = unpack<Origin>(readFile(file)); });
    return origin;
}

/// Holds a witness of each of this user's workspaces: its `origin` as it was last written. Where that is a hard link,
/// it also tells whether the original still exists under any name.
fs::path witnessFolder() {
    const std::string state = currentEnvironment()["XDG_STATE_HOME"];
    return (state.empty() ? expandHome("~/.local/state") : fs::path(state)) / "thresher-origins";
}

void writeOrigin(const Workspace& workspace, const Origin& before) {
    const Origin origin{before.id, before.visit + 1, FolderIdentity::of(workspace.root()), false, before.uses};
    writeFileDurably(workspace.origin(), pack(origin));
    // Without a witness, all that is lost is that a move to another disk is recognised.
    std::error_code error;
    if (const fs::path witness = witnessFolder() / origin.id; witness.is_absolute() && isUuid(origin.id)) {
        fs::create_directories(witness.parent_path(), error);
        fs::remove(witness, error);
        fs::create_hard_link(workspace.origin(), witness, error);
        if (error) {
            fs::copy_file(workspace.origin(), witness, error);
        }
    }
}

void removeOldWitnesses() {
    const auto longAgo = fs::file_time_type::clock::now() - std::chrono::days(365);
    std::error_code error;
    for (const auto& witness : std::vector(fs::directory_iterator(witnessFolder(), error), {})) {
        if (witness.hard_link_count(error) == 1 && witness.last_write_time(error) < longAgo) {
            fs::remove(witness, error);
        }
    }
}

/// 0 if there is no witness.
std::int64_t lastVisitOf(const Origin& origin) {
    const fs::path witness = witnessFolder() / origin.id;
    std::error_code unknowable;
    return isUuid(origin.id) && fs::exists(witness, unknowable) ? readOrigin(witness).visit : 0;
}

/// Whether this copy is of the original as it was last used, and the original is gone.
bool hasMovedHere(const Workspace& workspace, const Origin& origin, const FolderIdentity& present) {
    const fs::path witness = witnessFolder() / origin.id;
    std::error_code error;
    if (origin.visit == 0 || lastVisitOf(origin) != origin.visit) {
        return false;
    }
    // A whole home that is copied with its hard links brings its witness along.
    const bool hasOwnWitness = fs::equivalent(witness, workspace.origin(), error);
    // A witness on another disk than the original was never a link, and cannot tell that the original is gone.
    if (!hasOwnWitness && FolderIdentity::of(witnessFolder()).device != origin.folder.device) {
        return false;
    }
    const std::uintmax_t ownLinks = hasOwnWitness ? 2 : 1;
    return fs::hard_link_count(witness, error) == ownLinks && origin.folder.hasVanishedFor(present);
}

/// A workspace of an earlier release has no `origin`, but knows where its local agent was.
Message judgeByLocalAgent(const Workspace& workspace, Store& store) {
    for (const Server& server : store.servers()) {
        const fs::path database = fs::path(server.folder).parent_path() / workspace.database().filename();
        std::error_code absent;
        if (server.name == localAgentName && database.is_absolute() && fs::exists(database, absent) &&
            !fs::equivalent(database, workspace.database(), absent)) {
            return {"copy.of_folder", {{"path", database.parent_path().string()}}};
        }
    }
    return {};
}

Message whyCopy(const Origin& origin, const FolderIdentity& present) {
    if (origin.hasYielded) {
        return {"copy.yielded"};
    }
    if (origin.folder.path.empty() || (origin.folder.path == present.path && origin.folder.host == present.host)) {
        return {"copy.of_unknown"};
    }
    const std::string host = origin.folder.host == present.host ? "" : origin.folder.host + ":";
    return {"copy.of_folder", {{"path", host + origin.folder.path}}};
}

} // namespace

Message settleOrigin(const Workspace& workspace, Store& store) {
    if (!fs::exists(workspace.origin())) {
        Message why = judgeByLocalAgent(workspace, store);
        if (!why) {
            logIfFails("Noting the workspace's origin", [&] { claimOrigin(workspace); });
        }
        return why;
    }
    const Origin origin = readOrigin(workspace.origin());
    const FolderIdentity present = FolderIdentity::of(workspace.root());
    // The folder may be the same, and have been filled from an earlier copy.
    if (lastVisitOf(origin) > origin.visit) {
        return whyCopy(origin, present);
    }
    if (origin.folder.isStill(present)) {
        return store.uses() < origin.uses ? Message{"copy.older_database"} : Message{};
    }
    if (!hasMovedHere(workspace, origin, present)) {
        return whyCopy(origin, present);
    }
    // Should the original turn up after all, the servers refuse it.
    beginEpoch(store, {}, wallClock());
    store.commit();
    logIfFails("Noting the workspace's origin", [&] { writeOrigin(workspace, origin); });
    return {};
}

void renewOrigin(const Workspace& workspace, std::int64_t uses) {
    // The folder may be on its way out, or a synced copy may have taken over.
    if (fs::exists(workspace.origin()) && fs::exists(workspace.database())) {
        if (Origin origin = readOrigin(workspace.origin());
            origin.folder.isStill(FolderIdentity::of(workspace.root()))) {
            origin.uses = uses;
            writeOrigin(workspace, origin);
        }
    }
}

void claimOrigin(const Workspace& workspace) {
    removeOldWitnesses();
    writeOrigin(workspace, {.id = randomUuid()});
}

Message yieldOrigin(const Workspace& workspace) {
    const Origin origin{.hasYielded = true};
    logIfFails("Noting the workspace's origin", [&] { writeFileDurably(workspace.origin(), pack(origin)); });
    return whyCopy(origin, {});
}

void takeOverWithCopy(const Workspace& workspace) {
    {
        Store store(workspace.database());
        beginEpoch(store, {"copy.paused"}, wallClock());
        store.seal();
    }
    // The agent of an earlier release has left no note by which the next could tell that its folder was copied.
    if (const fs::path note = originOf(workspace.localAgent()); fs::exists(note.parent_path()) && !fs::exists(note)) {
        writeFileDurably(note, pack(FolderIdentity{}));
    }
    claimOrigin(workspace);
}

void leaveFilesAsFound(const Workspace& workspace, Database& database) {
    // A log that this look makes is empty, and may go.
    if (fs::exists(workspace.database().concat("-wal"))) {
        database.leaveFilesOnClosing();
    }
}

Message lossOfDatabase(const Workspace& workspace) {
    const fs::path file = workspace.database();
    if (!fs::exists(workspace.origin()) && !fs::exists(workspace.localAgent() / "owner.json")) {
        return {};
    }
    // An empty file is not opened, since SQLite would delete the log beside it.
    bool isLost = !fs::exists(file) || fs::is_empty(file);
    if (!isLost) {
        // Whoever opens it next names any other damage.
        std::ignore = errorOf([&] {
            Database database(file);
            leaveFilesAsFound(workspace, database);
            isLost = database.integer("PRAGMA user_version") == 0;
        });
    }
    return isLost ? Message{"store.lost", {{"path", file.string()}}} : Message{};
}

} // namespace thresher
