#pragma once

#include "common/wire/owner.h"
#include "gui/api/workspace.h"
#include "gui/master/store/database.h"

/// A backup is a copy of the database, with the master's key in it.
namespace thresher {

class Store;

/// `database` must not be within a transaction. Others may write to it meanwhile.
void writeBackup(Database& database, const Workspace& workspace, const fs::path& file);

/// The names of the servers that an accepted backup would take over.
std::vector<std::string> serversIn(const fs::path& file);

/// Agents that have seen the new epoch refuse the masters of earlier ones. With a `whyPaused`, more may have happened
/// than the store knows: its searches are paused for that reason, and its ids skip ahead.
void beginEpoch(Store& store, const Message& whyPaused, Millis now);

/// Makes an accepted backup the database that the workspace's next master starts from, in a new epoch. Gives the id of
/// the workspace that was backed up. Unless nothing has happened since the backup, its searches are paused.
std::string stageRestore(const Workspace& workspace, const fs::path& file, bool isCurrent);

/// The workspace that the local agent has last served.
std::optional<Owner> lineageOf(const Workspace& workspace);

/// For a master that is starting. The database that it replaces is kept beside it, and so is the folder of a local
/// agent that belongs to another workspace.
void finishRestore(const Workspace& workspace);

} // namespace thresher
