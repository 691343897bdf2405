#pragma once

#include "gui/api/api.h"
#include "gui/api/workspace.h"
#include "gui/master/store/database.h"

#include <chrono>

namespace thresher {

/// The handlers of the parcel thread. A parcel is a backup or an export, on its way between workspace and client.
api::Parcel packParcel(const Workspace& workspace, Database& database, const api::PackParcel& request);
api::FileChunk readParcel(const Workspace& workspace, Database& database, const api::ReadParcel& request);
api::Parcel appendToParcel(const Workspace& workspace, Database& database, const api::AppendToParcel& request);
wire::Findings checkWorkspace(const Workspace& workspace, Database& database, const api::CheckWorkspace& request);

/// Removes the parcels that their clients have left alone for that long.
void removeParcels(const Workspace& workspace, std::chrono::minutes unusedFor);

} // namespace thresher
