#pragma once

#include "common/base/message.h"
#include "gui/api/workspace.h"

/// Whether a workspace is the original. Its file `origin` names the folder that is, so in a copy it names another.
/// All of this is for the holder of the workspace's lock.
namespace thresher {

class Database;
class Store;

/// For a master that is starting: why the workspace may only be read, or nothing if it is the original. One that has
/// moved to another disk begins a new epoch.
Message settleOrigin(const Workspace& workspace, Store& store);

/// Notes that the original is in use, after which no earlier copy can pass for it having moved, and no database that
/// has counted fewer `uses` for its own.
void renewOrigin(const Workspace& workspace, std::int64_t uses);
/// The workspace is the original from now on.
void claimOrigin(const Workspace& workspace);
/// The workspace is a copy from now on, because another has taken over. Gives what `settleOrigin` will.
Message yieldOrigin(const Workspace& workspace);

/// Makes a copy the original. As after a restore, it is in a new epoch and its searches are paused.
void takeOverWithCopy(const Workspace& workspace);

/// For a brief look into the workspace's database, which may be a copy's: closing it leaves its files as they were.
void leaveFilesAsFound(const Workspace& workspace, Database& database);

/// Why the database of a workspace that has been used is as good as gone; nothing if it is not.
Message lossOfDatabase(const Workspace& workspace);

} // namespace thresher
