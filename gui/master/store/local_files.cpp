#include "gui/master/store/local_files.h"

#include "common/os/file_check.h"
#include "common/os/log.h"
#include "common/os/places.h"
#include "common/os/process.h"
#include "common/os/verified_file.h"
#include "common/wire/curve_keys.h"
#include "common/wire/state_file.h"
#include "gui/api/values.h"
#include "gui/master/store/checkpoint_rows.h"
#include "gui/master/store/schema.h"

#include <algorithm>

namespace thresher {
namespace {

/// Nothing unless the local agent should have it. Another check names the rows that are damaged.
std::optional<Checkpoint> heldLocally(Database& database, const std::string& uuid) {
    auto checkpoint = CheckpointRows(database).find(uuid);
    return checkpoint && !checkpoint->isDeleted() && checkpoint->isOn(localAgentName) ? checkpoint : std::nullopt;
}

/// Empty if it may lie on a share that is not mounted.
fs::path localFolderOf(const Workspace& workspace, const Checkpoint& checkpoint) {
    fs::path own = workspace.localAgent() / "checkpoints" / checkpoint.uuid;
    std::error_code unknowable;
    if (checkpoint.sharedFolder.empty() || fs::exists(own, unknowable)) {
        return own;
    }
    const fs::path share = expandHome(checkpoint.sharedFolder);
    return fs::is_empty(share, unknowable) || unknowable ? fs::path() : share / checkpoint.uuid;
}

/// Without a master, the database may not have been migrated yet.
std::vector<ManifestEntry> listedFilesOf(Database& database, const std::string& uuid) {
    const CheckpointRows rows(database);
    return (hasTable(database, "file_lists") ? rows.files(uuid) : rows.filesInRecord(uuid))
        .value_or(std::vector<ManifestEntry>());
}

void addSmallFileFindings(const Workspace& workspace, std::vector<Finding>& findings) {
    if (const Message damage =
            fs::exists(workspace.key()) ? errorOf([&] { KeyPair::loadOrCreate(workspace.key()); }) : Message{}) {
        findings.push_back({"files", Finding::Grade::Bad, damage});
    }
    std::error_code absent;
    for (const fs::path& file : fs::directory_iterator(environmentsFolder(workspace.localAgent()), absent)) {
        // The master removes the file once its experiments have gone.
        if (const Message damage = errorOf([&] { readState<Environment>(file); });
            damage && isUuid(file.filename().string()) && fs::exists(file)) {
            findings.push_back({"files", Finding::Grade::Bad, {"run.variables_lost", {{"cause", damage}}}});
        }
    }
}

void addCheckpointFindings(const Workspace& workspace, Database& database, std::vector<Finding>& findings) {
    std::vector<std::string> uuids;
    for (Rows row = database.query("SELECT uuid FROM checkpoints"); row.next();) {
        uuids.emplace_back(row.bytes(0));
    }
    std::int64_t sound = 0;
    for (const std::string& uuid : uuids) {
        const std::optional<Checkpoint> checkpoint = heldLocally(database, uuid);
        const fs::path folder = checkpoint ? localFolderOf(workspace, *checkpoint) : fs::path();
        if (!checkpoint || folder.empty()) {
            continue;
        }
        const std::vector<ManifestEntry> files = listedFilesOf(database, uuid);
        auto damaged = files.end();
        const auto isSound = [&](const ManifestEntry& file) { return isAsListed<FastSha256>(folder, file); };
        if (const Message unreadable = errorOf([&] { damaged = std::ranges::find_if_not(files, isSound); })) {
            findings.push_back({"files", Finding::Grade::Bad, unreadable});
        } else if (damaged == files.end()) {
            sound += files.empty() ? 0 : 1;
        } else if (heldLocally(database, uuid)) { // Clean-up may have deleted it meanwhile.
            const Json args{{"trial", checkpoint->trial}, {"uuid", uuid}, {"path", (folder / damaged->path).string()}};
            findings.push_back({"files", Finding::Grade::Bad,
                                checkpoint->outputs ? Message{"check.damaged_output", args}
                                                    : Message{"check.damaged_checkpoint", args}});
        }
    }
    findings.push_back({"files", Finding::Grade::Good, {"check.files", {{"count", sound}}}});
}

} // namespace

std::vector<Finding> checkLocalFiles(const Workspace& workspace, Database& database) {
    std::vector<Finding> findings;
    logIfFails("Checking the workspace's small files", [&] { addSmallFileFindings(workspace, findings); });
    logIfFails("Checking the checkpoints on this machine",
               [&] { addCheckpointFindings(workspace, database, findings); });
    return findings;
}

} // namespace thresher
